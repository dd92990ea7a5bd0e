#pragma once

#include "core/analysis/replay/edits/links.h"
#include "core/findings/explanation.h"

namespace nsx {

/// What a user can put into a scenario for one run without typing it.
struct ScenarioChoices {
    struct Fix {
        Message title;
        Edits edits;
    };
    struct Target {
        QString key; ///< As `scale` takes it.
        Message title;
    };

    std::vector<Fix> fixes;      ///< The plan's, the findings', and then the common ones.
    std::vector<Target> targets; ///< Kinds of kernel and of host work, each by their time.
    std::optional<Index> ranks;  ///< That share the layers today. Nothing where that cannot be changed.
    std::vector<PeerLink> links;
};

/// Empty where the steps cannot be replayed.
ScenarioChoices scenarioChoices(const Explanation& explanation);
/// The fixes alone, which take no time to list.
std::vector<ScenarioChoices::Fix> fixesFor(const Explanation& explanation);

/// A scenario as controls change it.
struct Scenario {
    Edits edits;

    bool has(const Edits& fix) const;
    void set(const Edits& fix, bool isIncluded);
    /// Of the edit of that kind and target. Factors multiply.
    std::optional<double> value(Edit::Kind kind, const QString& target = {}) const;
    /// Nothing drops the edit.
    void setValue(Edit::Kind kind, const QString& target, std::optional<double> value);
};

} // namespace nsx
