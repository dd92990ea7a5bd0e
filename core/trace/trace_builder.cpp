#include "core/trace/trace_builder.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/trace/linking.h"
#include "core/trace/waiting_threads.h"

#include <set>

namespace nsx {
namespace {

/// Its place in the largest communicator that the trace shows it joining.
const Membership* largestMembership(const Trace& trace, const Rank& rank) {
    const Membership* largest = nullptr;
    for (const Membership& membership : trace.processes[rank.process].memberships) {
        if (membership.rank && membership.deviceId.value_or(rank.deviceId) == rank.deviceId &&
            (!largest || membership.size > largest->size))
            largest = &membership;
    }
    return largest;
}

void orderRanks(Trace& trace) {
    // NCCL's numbers serve only where they tell the ranks apart: two groups of one size count from 0 twice.
    std::set<int> numbers;
    bool areDistinct = true;
    for (RankId i; i < trace.devices.size(); ++i) {
        const Membership* membership = i < trace.rankCount ? largestMembership(trace, trace.devices[i]) : nullptr;
        trace.devices[i].number = membership ? membership->rank.value_or(0) : INT_MAX;
        areDistinct &= !membership || numbers.insert(trace.devices[i].number).second;
    }
    const auto key = [&](const Rank& rank) {
        return std::tuple(areDistinct ? rank.number : 0, trace.fileOf(rank), rank.gpu.id, rank.process, rank.deviceId);
    };
    const auto precedes = [&](const Rank& a, const Rank& b) { return key(a) < key(b); };
    const auto firstOther = trace.devices.begin() + trace.rankCount;
    std::sort(trace.devices.begin(), firstOther, precedes);
    std::sort(firstOther, trace.devices.end(), precedes);
    int next = 0;
    for (Rank& rank : trace.devices) {
        rank.number = areDistinct && rank.number != INT_MAX ? rank.number : next;
        next = rank.number + 1;
    }
}

void findNameUses(Trace& trace) {
    trace.nameUses.resize(trace.names.size());
    const auto mark = [&](const Events& events, NameUse use) {
        for (const NameId name : events.name) {
            if (!(trace.nameUses[name] & use))
                trace.nameUses[name] |= use;
        }
    };
    for (const Rank& rank : trace.devices)
        mark(rank.ops, UsedByOperation);
    for (const Thread& thread : trace.threads) {
        mark(thread.calls, UsedByCall);
        mark(thread.libraryCalls, UsedByCall);
        mark(thread.osCalls, UsedByCall);
        mark(thread.operators, UsedByOperator);
        mark(thread.modules, UsedByFrame);
        mark(thread.frames, UsedByFrame);
        mark(thread.gilHolds, UsedByFrame);
        mark(thread.gilWaits, UsedByFrame);
        for (const Events* events : {static_cast<const Events*>(&thread.ranges), &thread.openRanges, &thread.marks})
            mark(*events, UsedByRange);
    }
    for (FunctionId function(1); function < trace.stacks.functionCount(); ++function)
        trace.nameUses[trace.stacks[function].name] |= UsedByFrame;
}

/// The frames must have their parents.
void stackFrames(Thread& thread, Groups<FrameId>& frameOfName, StackTree& stacks) {
    const NestedEvents& frames = thread.frames;
    thread.frameStacks.resize(frames.size());
    for (EventId i; i < frames.size(); ++i) {
        const StackId caller = frames.parent[i] == kNone ? kEmptyStack : thread.frameStacks[frames.parent[i]];
        thread.frameStacks[i] = stacks.addCall(caller, frameOfName[frames.name[i]]);
    }
}

void warnOfOpenRanges(Trace& trace) {
    int64_t count = 0;
    for (const Thread& thread : trace.threads)
        count += thread.openRanges.size();
    if (count > 0) {
        trace.warnings << fill(
            "%1 had no end when the capture stopped. The timeline shows them; no figure counts them.",
            counted(count, "NVTX range"));
    }
}

void warnOfDropped(const FileDraft& draft, QStringList& warnings) {
    std::vector<Nanos> durations;
    for (const RankDraft& rank : draft.ranks)
        durations.insert(durations.end(), rank.droppedDurations.begin(), rank.droppedDurations.end());
    if (durations.empty())
        return;
    warnings << fill("Dropped %1 of %2 for a duration that cannot be true (%3%4): later kernels of the same stream ran "
                     "meanwhile.",
                     counted(int64_t(durations.size()), "kernel"), named(draft.file.name()),
                     durations.size() > 1 ? "up to " : "",
                     formatDuration(double(*std::max_element(durations.begin(), durations.end()))));
}

} // namespace

TraceBuilder::TraceBuilder(const Source& source, Sketch* sketch) : m_sketch(sketch) {
    m_trace.source = &source;
}

void TraceBuilder::add(FileDraft draft) {
    const size_t firstProcess = m_trace.processes.size();
    const size_t firstThread = m_trace.threads.size();
    addHost(draft);
    link(draft, firstProcess);
    for (Thread& thread : std::span(m_trace.threads).subspan(firstThread))
        stackFrames(thread, draft.frames, m_trace.stacks);
    warnOfDropped(draft, m_trace.warnings);
    addDevices(draft);
    for (Counter& counter : draft.counters)
        m_trace.counters.emplace_back(std::move(counter)).file = Index(m_trace.files.size());
    m_trace.files.push_back(std::move(draft.file));
}

void TraceBuilder::addHost(FileDraft& draft) {
    limits::requireAtMost(draft.file.path, m_trace.threads.size() + draft.threads.size(), limits::kThreads,
                          Message::tr("threads"));
    std::map<ProcessKey, Index> places;
    for (auto& [key, process] : draft.processes) {
        places[key] = Index(m_trace.processes.size());
        m_trace.processes.emplace_back(std::move(process)).file = Index(m_trace.files.size());
    }
    for (RankDraft& rank : draft.ranks)
        rank.rank.process = places.at(rank.process);
    for (auto& [key, thread] : draft.threads) {
        thread.process = places.at(key.first);
        thread.tid = key.second;
        m_trace.hasOperatorLists |= !thread.operators.empty();
        m_trace.processes[thread.process].threads.emplace_back(m_trace.threads.size());
        m_trace.threads.push_back(std::move(thread));
    }
}

void TraceBuilder::link(FileDraft& draft, size_t firstProcess) {
    std::vector<std::vector<RankDraft*>> draftsOf(draft.processes.size());
    for (RankDraft& rank : draft.ranks)
        draftsOf[rank.rank.process - firstProcess].push_back(&rank);
    parallelFor(draftsOf.size(), [&](size_t i) {
        Process& process = m_trace.processes[firstProcess + i];
        if (!linkProcess(process, m_trace.threads, draftsOf[i]))
            limits::requireAtMost(draft.file.path, SIZE_MAX, limits::kNesting, Message::tr("nested ranges"));
        std::vector<Rank*> ranks;
        for (RankDraft* rank : draftsOf[i])
            ranks.push_back(&rank->rank);
        linkWaitingThreads(process, m_trace.threads, ranks);
    });
}

/// Ranks go before the devices that only copied, those of earlier files included.
void TraceBuilder::addDevices(FileDraft& draft) {
    std::vector<Rank>& devices = m_trace.devices;
    limits::requireAtMost(draft.file.path, devices.size() + draft.ranks.size(), limits::kRanks, Message::tr("ranks"));
    for (RankDraft& one : draft.ranks) {
        for (Counter& memory : one.memory) {
            Counter& counter = draft.counters.emplace_back(std::move(memory));
            counter.gpu = one.rank.gpu.id;
            counter.process = one.rank.process;
        }
        devices.insert(one.hasComputed ? devices.begin() + m_trace.rankCount++ : devices.end(), std::move(one.rank));
    }
}

Trace TraceBuilder::finish(Nanos origin) && {
    m_trace.origin = origin;
    m_trace.stacks.finish();
    orderRanks(m_trace);
    parallelRun({[this] { findNameUses(m_trace); }, [this] { measureExtents(m_trace); }});
    warnOfOpenRanges(m_trace);
    return std::move(m_trace);
}

} // namespace nsx
