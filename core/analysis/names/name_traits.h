#pragma once

#include "core/analysis/names/categories.h"
#include "core/analysis/names/family_pool.h"
#include "core/analysis/names/kernel_hints.h"
#include "core/trace/trace.h"

namespace nsx {

/// What a CUDA call does to the thread that makes it.
enum class CallKind : uint8_t {
    Other,
    BeginCapture, ///< Of a stream's launches into a graph.
    EndCapture,
    UpdateGraph, ///< Or destroys one.
    Launch,      ///< Of a kernel.
    Replay,      ///< The launch of a graph.
    Enqueue,     ///< Of a memset or a host function.
    Sync,
    Alloc,
    Copy,
    Load,
    Instantiate, ///< A graph.
};
/// Whether time in such a call is told apart from the host's own.
constexpr bool isCudaWork(CallKind kind) {
    return kind >= CallKind::Launch;
}
/// Of one kernel, or of a graph.
constexpr bool launchesKernels(CallKind kind) {
    return kind == CallKind::Launch || kind == CallKind::Replay;
}
CallKind callKindOf(std::string_view name);

/// Compiles the built-in patterns for names, which their first use would. It takes as long as opening a file does.
void compileNamePatterns();

/// What each name of a trace means, worked out once so that no pass over events looks at text.
class NameTraits {
public:
    NameTraits() = default;
    NameTraits(const Trace& trace, const CategoryRules& rules);

    /// For the name of any operation: copies and whole graphs have a category too.
    Part category(NameId operation) const { return m_categories[operation]; }
    Hint hint(NameId operation) const { return m_hints[operation]; }
    /// Whether any kernel belongs to a backward pass or to an optimizer.
    bool isTraining() const { return m_isTraining; }
    CallKind callKind(NameId call) const { return m_callKinds[call]; }
    FamilyId family(NameId range) const { return m_familyIds[range]; }
    const FamilyPool& families() const { return m_families; }

private:
    By<NameId, std::vector<Part>> m_categories;
    By<NameId, std::vector<Hint>> m_hints;
    By<NameId, std::vector<CallKind>> m_callKinds;
    By<NameId, std::vector<FamilyId>> m_familyIds;
    FamilyPool m_families;
    bool m_isTraining = false;
};

} // namespace nsx
