#include "core/analysis/recording/lost_launches.h"

#include "core/analysis/recording/graph_captures.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"
#include "core/base/containers/search.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

struct Lost {
    int64_t count = 0;
    std::vector<Span> runs;
};

void addLost(const Thread& thread, const NameTraits& traits, const std::vector<uint8_t>& isRecorded,
             const Spans& captures, Lost& lost) {
    const Calls& calls = thread.calls;
    Span run;
    int64_t inRun = 0;
    int64_t haveRun = 0; // Those that a later synchronization or kernel proves to have run.
    Nanos provenEnd = 0;
    bool startsWithReplay = false;
    const auto closeRun = [&] {
        // A graph may be empty.
        if (haveRun > (startsWithReplay ? 1 : 0)) {
            lost.runs.push_back({run.start, provenEnd});
            lost.count += haveRun;
        }
        inRun = haveRun = 0;
    };
    for (EventId call; call < calls.size(); ++call) {
        const CallKind kind = traits.callKind(calls.name[call]);
        const Span span = calls.span(call);
        const bool isLaunch = launchesKernels(kind);
        // A runtime call may hold the driver call that does its work, and the kernel may name either.
        bool hasKernel = isRecorded[call];
        for (; call + 1 < calls.size() && calls.end[call.next()] <= span.end && isLaunch; ++call)
            hasKernel = hasKernel || isRecorded[call.next()];
        if (hasKernel || kind == CallKind::Sync) {
            haveRun = inRun;
            provenEnd = run.end;
        }
        if (hasKernel) {
            closeRun();
        } else if (isLaunch && overlapWith(captures, {span.start, span.start + 1}) == 0 &&
                   !std::binary_search(thread.failedCalls.begin(), thread.failedCalls.end(), span.start)) {
            startsWithReplay = inRun == 0 ? kind == CallKind::Replay : startsWithReplay;
            run = {inRun++ == 0 ? span.start : run.start, span.end + 1};
        }
    }
    closeRun();
}

/// By thread and call, whether the trace has a kernel that it launched. Threads without any have no entry.
Groups<std::vector<uint8_t>> recordedLaunches(const Trace& trace, const std::vector<RankId>& ranks) {
    Groups<std::vector<uint8_t>> recorded;
    for (const RankId rank : ranks) {
        const Operations& ops = trace.devices[rank].ops;
        ops.forEachLauncher([&](ThreadId thread, EventId first, EventId last) {
            std::vector<uint8_t>& isRecorded = recorded[thread];
            isRecorded.resize(trace.threads[thread].calls.size());
            uint8_t* const flags = isRecorded.data();
            for (EventId op = first; op < last; ++op)
                flags[ops.launch[op]] = 1;
        });
    }
    return recorded;
}

bool lacksAnyKernel(const Calls& calls, const NameTraits& traits, const std::vector<uint8_t>& isRecorded) {
    bool lacks = false;
    for (EventId call; call < calls.size(); ++call)
        lacks |= launchesKernels(traits.callKind(calls.name[call])) > bool(isRecorded[call]);
    return lacks;
}

Lost lostIn(const Trace& trace, const NameTraits& traits, const Process& process, const std::vector<RankId>& ranks) {
    Lost lost;
    // A thread without any recorded kernel gives nothing to go by, and a process without any has its own warning.
    std::optional<Spans> captures;
    for (const auto& [thread, isRecorded] : recordedLaunches(trace, ranks)) {
        if (!lacksAnyKernel(trace.threads[thread].calls, traits, isRecorded))
            continue;
        if (!captures)
            captures = graphCaptures(trace, traits, process);
        addLost(trace.threads[thread], traits, isRecorded, *captures, lost);
    }
    lost.runs = unionOf(std::move(lost.runs));
    return lost;
}

/// Parallel to `runs`.
std::vector<Span> timeOnGpu(const Trace& trace, const Operations& ops, const Spans& runs) {
    // One more than the runs: what was launched before the first, between two, and after the last.
    std::vector<Span> between(runs.size() + 1, {trace.gpuExtent.end, trace.gpuExtent.start});
    for (EventId op; op < ops.size(); ++op) {
        const Nanos launched = trace.launchTime(ops, op);
        Span& kernels = between[countBefore(runs, [&](Span run) { return run.start <= launched; })];
        kernels = ops.isTransfer(op) ? kernels : kernels.unitedWith(ops.span(op));
    }
    std::vector<Span> spans;
    for (size_t i = 0; i < runs.size(); ++i)
        spans.push_back({std::max(between[i].end, runs[i].start), between[i + 1].start});
    return spans;
}

} // namespace

LostLaunches findLostLaunches(const Trace& trace, const NameTraits& traits) {
    std::vector<std::vector<RankId>> ranksOf(trace.processes.size());
    for (RankId rank; rank < trace.rankCount; ++rank)
        ranksOf[trace.devices[rank].process].push_back(rank);
    const std::vector<Lost> byProcess =
        parallelMap(ranksOf.size(), [&](size_t i) { return lostIn(trace, traits, trace.processes[i], ranksOf[i]); });
    LostLaunches all = {.onHost = std::vector<Spans>(ranksOf.size())};
    for (const Lost& lost : byProcess)
        all.count += lost.count;
    for (const Rank& rank : trace.ranks()) {
        const Spans& runs = byProcess[rank.process].runs;
        const std::vector<Span> spans = runs.empty() ? Spans() : timeOnGpu(trace, rank.ops, runs);
        const bool areMany = byProcess[rank.process].count > int64_t(rank.ops.size()) / thresholds::kLostLaunchesOneIn;
        std::vector<Span> onGpu;
        for (size_t i = 0; i < spans.size(); ++i) {
            if (spans[i].length() >= (areMany ? thresholds::kQueuedGap : thresholds::kDispatchTime)) {
                onGpu.push_back(spans[i]);
                all.onHost[rank.process].push_back(runs[i]);
            }
        }
        all.onGpu.push_back(unionOf(std::move(onGpu)));
    }
    for (Spans& runs : all.onHost)
        runs = unionOf(std::move(runs));
    return all;
}

} // namespace nsx
