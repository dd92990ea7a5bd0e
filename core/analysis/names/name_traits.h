#pragma once

#include "core/analysis/names/categories.h"
#include "core/analysis/names/family_pool.h"
#include "core/trace/trace.h"

namespace nsx {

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
    /// kNoFamily where `range` is kNone.
    FamilyId family(const Thread& thread, EventId range) const {
        return range == kNone ? kNoFamily : m_familyIds[thread.ranges.name[range]];
    }
    const FamilyPool& families() const { return m_families; }

private:
    By<NameId, std::vector<Part>> m_categories;
    By<NameId, std::vector<CallKind>> m_callKinds;
    By<NameId, std::vector<FamilyId>> m_familyIds;
    FamilyPool m_families;
};

} // namespace nsx
