#pragma once

#include "core/compare/comparison.h"
#include "core/tables/table.h"

namespace nsx {

/// The keys of the window's views that are not in the catalog.
namespace view_key {
inline constexpr const char* kFlameGraph = "flame_graph";
inline constexpr const char* kScenarios = "scenarios";
inline constexpr const char* kBridge = "bridge";
inline constexpr const char* kRolePairs = "role_pairs";
inline constexpr const char* kIdlePairs = "idle_pairs";
} // namespace view_key

/// The view that bears a finding out, and what is at fault there.
struct Lead {
    std::string view; ///< A key of the catalog, or one of those above.
    EventFilter culprit;
    /// The key of the collective at fault. No filter tells them apart, since one kernel can run several.
    QString operation;

    /// Nothing where no row stands for the culprit.
    std::optional<size_t> rowIn(const Table& table) const;
};

/// Only to a view that the run can fill.
Lead leadOf(const Finding& finding, const Analysis& analysis);
Lead leadOf(const Comparison::Reason& reason);

/// Whether a finding is about some steps against others, rather than about what happens inside one.
bool isAboutWholeSteps(const Finding& finding);

} // namespace nsx
