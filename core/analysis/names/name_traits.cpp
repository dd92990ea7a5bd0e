#include "core/analysis/names/name_traits.h"

#include "core/analysis/names/short_names.h"
#include "core/base/parallel.h"

namespace nsx {

CallKind callKindOf(std::string_view name) {
    const auto hasAny = [name](std::initializer_list<std::string_view> words) {
        return std::any_of(words.begin(), words.end(), [name](auto word) { return name.find(word) != name.npos; });
    };
    if (hasAny({"Synchronize"}))
        return CallKind::Sync;
    if (hasAny({"GraphInstantiate"}))
        return CallKind::Instantiate;
    if (hasAny({"BeginCapture"}))
        return CallKind::BeginCapture;
    if (hasAny({"EndCapture"}))
        return CallKind::EndCapture;
    if (hasAny({"GraphExec", "GraphDestroy", "GraphUpload", "NodeSetParams"}))
        return CallKind::UpdateGraph;
    if (hasAny({"ModuleLoad", "LibraryLoad", "LinkComplete", "cuFuncLoad"}))
        return CallKind::Load;
    if (hasAny({"GraphAdd", "Node", "Occupancy", "Granularity", "Properties"}))
        return CallKind::Other;
    if (hasAny({"Memcpy"}))
        return CallKind::Copy;
    if (hasAny({"GraphLaunch"}))
        return CallKind::Replay;
    if (hasAny({"Memset", "LaunchHostFunc"}))
        return CallKind::Enqueue;
    if (hasAny({"Launch"}))
        return CallKind::Launch;
    if (hasAny({"Malloc", "MemAlloc", "HostAlloc", "Free", "HostRegister", "HostUnregister", "MemCreate", "MemRelease",
                "MemMap", "MemUnmap", "MemSetAccess", "MemAddressReserve", "PoolTrimTo", "IpcOpenMem", "IpcCloseMem"}))
        return CallKind::Alloc;
    return CallKind::Other;
}

void compileNamePatterns() {
    hintOf({}, CategoryRules().categoryOf({}));
}

NameTraits::NameTraits(const Trace& trace, const CategoryRules& rules)
    : m_categories(trace.names.size(), Part::Other), m_hints(trace.names.size()), m_callKinds(trace.names.size()),
      m_familyIds(trace.names.size()) {
    std::vector<NameId> operations;
    std::string family;
    for (NameId name; name < trace.names.size(); ++name) {
        const uint8_t uses = trace.nameUses[name];
        if (uses & UsedByOperation)
            operations.push_back(name);
        if (uses & UsedByCall)
            m_callKinds[name] = callKindOf(trace.names[name]);
    }
    // Ties between families go by their ids, so those count in order of time, not in that of the export's rows.
    std::vector<bool> isSeen(trace.names.size());
    for (const Thread& thread : trace.threads) {
        for (const Events* events : {static_cast<const Events*>(&thread.ranges), &thread.openRanges, &thread.marks}) {
            for (const NameId name : events->name) {
                if (isSeen[name])
                    continue;
                isSeen[name] = true;
                familyOf(trace.names[name], family);
                m_familyIds[name] = m_families.intern(family);
            }
        }
    }
    parallelFor(operations.size(), [&](size_t i) {
        const QString name = trace.names.text(operations[i]);
        m_categories[operations[i]] = rules.categoryOf(name);
        m_hints[operations[i]] = hintOf(name, m_categories[operations[i]]);
    });
    const auto occurs = [&](Hint wanted) {
        return std::any_of(operations.begin(), operations.end(), [&](NameId name) { return hint(name) == wanted; });
    };
    m_isTraining = occurs(Hint::Backward) || occurs(Hint::Update);
    std::replace(m_hints.begin(), m_hints.end(), Hint::Lists,
                 m_isTraining && !occurs(Hint::Update) ? Hint::Update : Hint::None);
    for (const Rank& rank : trace.devices) {
        for (EventId op; op < rank.ops.size(); ++op) {
            if (rank.ops.isKernel(op))
                continue;
            m_categories[rank.ops.name[op]] = rank.ops.isTransfer(op) ? Part::Copy : Part::Graph;
            m_hints[rank.ops.name[op]] = rank.ops.isTransfer(op) ? Hint::None : Hint::Graph;
        }
    }
}

} // namespace nsx
