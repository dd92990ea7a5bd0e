#include "core/timeline/details.h"

#include "core/analysis/names/short_names.h"
#include "core/analysis/window_choice.h"
#include "core/base/format.h"

namespace nsx {
namespace {

using Facts = std::vector<EventDetails::Fact>;

std::vector<EventRef> launchedBy(const Timeline& timeline, Index thread, Index call) {
    // A launch's operations follow it closely, even when the queue is deep, so the search can stop early.
    constexpr Index kReach = 200'000;
    constexpr size_t kMost = 2'000;
    const Trace& trace = timeline.run->trace;
    std::vector<EventRef> launched;
    for (const Rank& rank : trace.devices) {
        if (rank.process != trace.threads[thread].process)
            continue;
        const Operations& ops = rank.ops;
        const Index first = ops.firstFrom(trace.threads[thread].calls.start[call] - kMillisecond);
        for (Index op = first; op < ops.size() && op - first < kReach && launched.size() < kMost; ++op) {
            if (ops.launch[op] != call || ops.thread[op] != thread)
                continue;
            if (const auto ref = timeline.find(ops, op))
                launched.push_back(*ref);
        }
    }
    return launched;
}

Index operationOf(const Track& track, Index event) {
    return track.kind == TrackKind::Wait ? track.origin(event).index : event;
}

const CommCall* commCallOf(const Run& run, Index rank, Index op) {
    return rank < run.trace.rankCount ? run.collectives.calls[rank].find(op) : nullptr;
}

std::vector<EventRef> partnersOf(const Timeline& timeline, Index rank, Index op) {
    const Run& run = *timeline.run;
    const CommCall* call = commCallOf(run, rank, op);
    std::vector<EventRef> partners;
    if (!call || call->collective == kNone)
        return partners;
    for (const auto& [otherRank, otherOp] : run.collectives.members(run.trace, call->collective)) {
        if (const auto ref = timeline.find(run.trace.devices[otherRank].ops, otherOp); ref && otherRank != rank)
            partners.push_back(*ref);
    }
    return partners;
}

void addCollective(const Run& run, const CommCall& call, Span span, Facts& facts) {
    facts.push_back({QT_TR_NOOP("Operation"), commOpTitle(call.kind)});
    if (call.size())
        facts.push_back({QT_TR_NOOP("Size"), formatBytes(double(call.bytes))});
    if (const Collective* collective = run.collectives.of(call)) {
        const Nanos waiting = run.collectives.waitOf(call, span).length();
        facts.push_back({QT_TR_NOOP("Waiting"), formatDuration(double(waiting))});
        facts.push_back({QT_TR_NOOP("Transfer"), formatDuration(double(span.length() - waiting))});
        facts.push_back({QT_TR_NOOP("Entered last"), run.trace.rankName(collective->lastRank)});
    }
}

void addStack(const Trace& trace, const Thread& thread, Index range, Facts& facts) {
    constexpr qsizetype kDeepest = 24;
    QStringList stack;
    for (; range != kNone && stack.size() < kDeepest; range = thread.ranges.parent[range])
        stack.prepend(printable(elided(trace.names.text(thread.ranges.name[range]), 80)));
    if (!stack.isEmpty())
        facts.push_back({QT_TR_NOOP("NVTX stack"), (range == kNone ? "" : "… › ") + stack.join(" › ")});
}

void addShape(const KernelShape& shape, Facts& facts) {
    const auto sides = [](const std::array<int64_t, 3>& size) {
        return QString("%1 × %2 × %3").arg(size[0]).arg(size[1]).arg(size[2]);
    };
    facts.push_back({QT_TR_NOOP("Grid"), sides(shape.grid)});
    facts.push_back({QT_TR_NOOP("Block"), sides(shape.block)});
    facts.push_back({QT_TR_NOOP("Registers a thread"), QString::number(shape.registers)});
    facts.push_back({QT_TR_NOOP("Shared memory"), formatBytes(shape.sharedBytes)});
}

void addOperation(const Trace& trace, const Rank& rank, Index op, Facts& facts) {
    const Operations& ops = rank.ops;
    facts.push_back({QT_TR_NOOP("Rank"), QString::number(rank.number)});
    facts.push_back({QT_TR_NOOP("Stream"), QString::number(rank.streams[ops.stream[op]])});
    if (ops.isTransfer(op)) {
        const Transfer& transfer = rank.transfers[ops.detail[op]];
        facts.push_back({QT_TR_NOOP("Size"), formatBytes(double(transfer.bytes))});
        facts.push_back(
            {QT_TR_NOOP("Bandwidth"), formatNumber(ratio(double(transfer.bytes), double(ops.duration(op)))) + " GB/s"});
        if (transfer.host != HostMemory::NotInvolved)
            facts.push_back({QT_TR_NOOP("Host memory"), hostMemoryName(transfer.host)});
    }
    if (const auto shape = ops.isKernel(op) ? trace.source->kernelShape(trace, rank, op) : std::nullopt)
        addShape(*shape, facts);
    if (ops.launch[op] != kNone) {
        const Thread& thread = trace.threads[ops.thread[op]];
        facts.push_back({QT_TR_NOOP("Launched by"), printable(trace.names.text(thread.calls.name[ops.launch[op]]))});
        facts.push_back(
            {QT_TR_NOOP("Launch latency"), formatDuration(double(ops.start[op] - trace.launchSpan(ops, op).start))});
        addStack(trace, thread, trace.rangeOf(ops, op), facts);
    }
}

QString ncuCommand(const Trace& trace, const Rank& rank, Index op) {
    const QString function = kernelFunctionName(trace.names.text(rank.ops.name[op]));
    Groups<int64_t> earlier;
    for (Index i = 0; i < op; ++i)
        ++earlier[rank.ops.name[i]];
    int64_t skipped = 0;
    for (const auto& [name, count] : earlier)
        skipped += kernelFunctionName(trace.names.text(NameId(name))) == function ? count : 0;
    return fill("ncu --set full --target-processes all --devices %1 --kernel-name=%2 --launch-skip %3 --launch-count 1 "
                "-o kernel YOUR_COMMAND",
                QString::number(rank.deviceId), shellWord(function), QString::number(skipped));
}

void addRange(const Trace& trace, const Thread& thread, Index range, Facts& facts) {
    const auto& domains = trace.processes[thread.process].domains;
    if (const auto domain = domains.find(thread.ranges.domain[range]); domain != domains.end())
        facts.push_back({QT_TR_NOOP("Domain"), printable(domain->second)});
    addStack(trace, thread, thread.ranges.parent[range], facts);
}

} // namespace

EventLinks linksOf(const Timeline& timeline, EventRef ref) {
    const Track& track = timeline.tracks[ref.track];
    const Trace& trace = timeline.run->trace;
    EventLinks links;
    if (track.kind == TrackKind::Call) {
        links.launch = ref;
        links.launched = launchedBy(timeline, track.owner, ref.event);
    } else if (track.kind == TrackKind::Operation || track.kind == TrackKind::Wait) {
        const Operations& ops = trace.devices[track.owner].ops;
        const Index op = operationOf(track, ref.event);
        if (ops.launch[op] != kNone)
            links.launch = timeline.find(trace.threads[ops.thread[op]].calls, ops.launch[op]);
        links.launched = {ref};
        links.partners = partnersOf(timeline, track.owner, op);
    }
    return links;
}

EventDetails briefDetails(const Timeline& timeline, EventRef ref) {
    const Track& track = timeline.tracks[ref.track];
    EventDetails details = {timeline.label(track, ref.event)};
    if (track.kind != TrackKind::Mark)
        details.facts.push_back({QT_TR_NOOP("Duration"), formatDuration(double(timeline.span(ref).length()))});
    if (const auto part = timeline.partOf(track, ref.event); part && track.kind == TrackKind::Operation)
        details.facts.push_back({QT_TR_NOOP("Category"), categoryKey(*part)});
    return details;
}

EventDetails fullDetails(const Timeline& timeline, EventRef ref) {
    const Track& track = timeline.tracks[ref.track];
    const Trace& trace = timeline.run->trace;
    EventDetails details = briefDetails(timeline, ref);
    Facts& facts = details.facts;
    facts.push_back({QT_TR_NOOP("Start"), formatClockTime(timeline.span(ref).start + trace.origin)});
    if (!track.isOnGpu()) {
        const Thread& thread = trace.threads[track.owner];
        facts.push_back({QT_TR_NOOP("Thread"), (QString::number(thread.tid) + ' ' + thread.name).trimmed()});
    }
    if (track.kind == TrackKind::Operation || track.kind == TrackKind::Wait) {
        const Index op = operationOf(track, ref.event);
        if (const CommCall* call = commCallOf(*timeline.run, track.owner, op))
            addCollective(*timeline.run, *call, trace.devices[track.owner].ops.span(op), facts);
        addOperation(trace, trace.devices[track.owner], op, facts);
        if (trace.devices[track.owner].ops.isKernel(op))
            details.ncuCommand = ncuCommand(trace, trace.devices[track.owner], op);
    } else if (track.kind == TrackKind::Call) {
        addStack(trace, trace.threads[track.owner], trace.threads[track.owner].calls.range[ref.event], facts);
    } else if (track.kind == TrackKind::Idle) {
        const Budget budget = timeline.run->ledger(track.owner).budget(timeline.span(ref));
        for (const Part cause : budget.largest(isIdle))
            facts.push_back({partTitle(cause), formatDuration(double(budget[cause]))});
        return details;
    } else if (track.kind == TrackKind::Range) {
        addRange(trace, trace.threads[track.owner], ref.event, facts);
    } else if (track.kind == TrackKind::Projected) {
        const auto origin = track.origin(ref.event);
        const Thread& thread = trace.threads[origin.thread];
        facts.push_back({QT_TR_NOOP("On the host"), formatDuration(double(thread.ranges.duration(origin.index)))});
        addRange(trace, thread, origin.index, facts);
    }
    if (const QString whole = printable(elided(trace.names.text(timeline.name(ref)), 4000));
        !whole.isEmpty() && whole != details.title)
        facts.push_back({QT_TR_NOOP("Whole name"), whole});
    return details;
}

} // namespace nsx
