#pragma once

#include "core/analysis/names/categories.h"
#include "core/trace/trace.h"

namespace nsx {

/// A name in NameTraits::families(). kNoName stands for "in no range".
using FamilyId = NameId;

/// What a CUDA call does to the thread that makes it.
enum class CallKind : uint8_t {
    Other,
    Launch,  ///< Of a kernel.
    Enqueue, ///< Of a graph or a memset.
    Sync,
    Alloc,
    Copy,
    Load,
    Instantiate, ///< A graph.
};
CallKind callKindOf(std::string_view name);

/// What each name of a trace means, worked out once so that no pass over events looks at text.
class NameTraits {
public:
    NameTraits() = default;
    NameTraits(const Trace& trace, const CategoryRules& rules);

    /// For the name of any operation: copies and whole graphs have a category too.
    Part category(NameId operation) const { return m_categories[operation]; }
    CallKind callKind(NameId call) const { return m_callKinds[call]; }
    FamilyId family(NameId range) const { return m_familyIds[range]; }
    /// kNoName where `range` is kNone.
    FamilyId family(const Thread& thread, EventId range) const {
        return range == kNone ? kNoName : m_familyIds[thread.ranges.name[range]];
    }
    const NamePool& families() const { return m_families; }

private:
    std::vector<Part> m_categories;
    std::vector<CallKind> m_callKinds;
    std::vector<FamilyId> m_familyIds;
    NamePool m_families;
};

} // namespace nsx
