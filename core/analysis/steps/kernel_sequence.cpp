#include "core/analysis/steps/kernel_sequence.h"

#include "core/analysis/steps/step_draft.h"
#include "core/analysis/thresholds.h"
#include "core/base/search.h"

namespace nsx {
namespace {

struct HostTimes {
    std::vector<Nanos> syncs;
    std::vector<Nanos> instantiations;
};

HostTimes hostTimes(const Run& run, const Rank& rank) {
    HostTimes times;
    for (const ThreadId thread : run.trace.processes[rank.process].threads) {
        const Calls& calls = run.trace.threads[thread].calls;
        for (EventId call; call < calls.size(); ++call) {
            const CallKind kind = run.traits.callKind(calls.name[call]);
            if (kind == CallKind::Sync || kind == CallKind::Instantiate)
                (kind == CallKind::Sync ? times.syncs : times.instantiations).push_back(calls.start[call]);
        }
    }
    // A copy to the host that has ended when its call returns has synchronized too.
    const Operations& ops = rank.ops;
    for (EventId op; op < ops.size(); ++op) {
        if (ops.isTransfer(op) && ops.launch[op] != kNone && rank.transfers[ops.detail[op]].kind == CopyKind::DtoH &&
            run.trace.launchSpan(ops, op).end >= ops.end[op])
            times.syncs.push_back(run.trace.launchSpan(ops, op).start);
    }
    std::sort(times.syncs.begin(), times.syncs.end());
    std::sort(times.instantiations.begin(), times.instantiations.end());
    return times;
}

} // namespace

KernelSequence::KernelSequence(const Run& run, const Rank& rank) : m_rank(rank) {
    const HostTimes times = hostTimes(run, rank);
    const Operations& ops = rank.ops;
    m_entries.reserve(ops.size());
    uint32_t syncs = 0;
    size_t instantiations = 0;
    Nanos total = 0;
    for (EventId op; op < ops.size(); ++op) {
        if (ops.isTransfer(op))
            continue;
        const Nanos launched = launchTime(run.trace, ops, op);
        while (syncs < times.syncs.size() && times.syncs[syncs] < launched)
            ++syncs;
        for (; instantiations < times.instantiations.size() && times.instantiations[instantiations] < launched;
             ++instantiations)
            m_afterInstantiation.push_back(size());
        total += ops.duration(op);
        m_entries.append({op, syncs, total});
    }
}

size_t KernelSequence::positionOf(EventId wanted) const {
    return countBefore(m_entries, [&](const Entry& entry) { return entry.op < wanted; });
}

Nanos KernelSequence::gapBefore(size_t position) const {
    return position == 0 ? 0 : std::max<Nanos>(0, m_rank.ops.start[op(position)] - m_rank.ops.end[op(position - 1)]);
}

KernelSequence::Stretch KernelSequence::mainStretch() const {
    Stretch best;
    Stretch current;
    auto instantiation = m_afterInstantiation.begin();
    for (size_t position = 0; position <= size(); ++position) {
        bool isInstantiated = false;
        for (; instantiation != m_afterInstantiation.end() && *instantiation == position; ++instantiation)
            isInstantiated = true;
        if (position < size() && !isInstantiated && gapBefore(position) < thresholds::kPhaseGap)
            continue;
        current.last = position;
        if (time(current.first, current.last) > time(best.first, best.last))
            best = current;
        current = {position, position, isInstantiated ? position : current.startUpEnd};
    }
    return best;
}

} // namespace nsx
