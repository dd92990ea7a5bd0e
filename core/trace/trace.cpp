#include "core/trace/trace.h"

#include <QFileInfo>

#include <array>

namespace nsx {

const char* copyKindName(CopyKind kind) {
    constexpr std::array names = {"unknown", "HtoD",         "DtoH",         "HtoA",         "AtoH",
                                  "AtoA",    "AtoD",         "DtoA",         "DtoD",         "HtoH",
                                  "PtoP",    "unified HtoD", "unified DtoH", "unified DtoD", "memset"};
    return names[size_t(kind)];
}

std::string transferName(CopyKind kind) {
    return kind == CopyKind::Memset ? "Memset" : std::string("Memcpy ") + copyKindName(kind);
}

const char* hostMemoryName(HostMemory memory) {
    return memory == HostMemory::Pageable ? "pageable" : memory == HostMemory::Pinned ? "pinned" : "";
}

QString SourceFile::name() const {
    return QFileInfo(reportedPath()).fileName();
}

Index Trace::jobSize() const {
    Index size = rankCount;
    for (const Process& process : processes) {
        for (const Membership& membership : process.memberships)
            size = std::max(size, Index(membership.size));
    }
    return size;
}

std::pair<QString, int> Trace::gpuIdentity(const Rank& rank) const {
    const Index file = fileOf(rank);
    // Where ordinals are not mapped to GPUs, each process's device 0 may be another one.
    if (!rank.gpu.isCertain)
        return {"process " + QString::number(rank.process), rank.gpu.id};
    if (rank.gpu.uuid.isEmpty())
        return {"file " + QString::number(file), rank.gpu.id};
    return {files[file].host + ' ' + rank.gpu.uuid, 0};
}

const Counter* Trace::counterOf(const Rank& rank, Counter::Role role) const {
    const auto found = std::find_if(counters.begin(), counters.end(), [&](const Counter& counter) {
        return counter.role == role && isCounterOf(counter, rank);
    });
    return found == counters.end() ? nullptr : &*found;
}

std::vector<Index> filesApart(const Trace& trace) {
    std::map<Index, Span> extents;
    for (const Rank& rank : trace.ranks()) {
        const Span span = {rank.ops.start[0], rank.ops.end.back()};
        Span& extent = extents.try_emplace(trace.fileOf(rank), span).first->second;
        extent = extent.unitedWith(span);
    }
    std::vector<Index> apart;
    for (const auto& [file, extent] : extents) {
        if (file != extents.begin()->first && !extent.overlaps(extents.begin()->second))
            apart.push_back(file);
    }
    return apart;
}

void shiftFile(Trace& trace, Index file, Nanos by) {
    const auto shiftTimes = [by](auto& times) {
        for (size_t i = 0; i < times.size(); ++i)
            times.set(i, times[i] + by);
    };
    const auto shiftEvents = [&](Events& events) {
        shiftTimes(events.start);
        shiftTimes(events.end);
    };
    for (Rank& rank : trace.devices) {
        if (trace.fileOf(rank) == file)
            shiftEvents(rank.ops);
    }
    for (Thread& thread : trace.threads) {
        if (trace.fileOf(thread) != file)
            continue;
        Thread::forEachList(thread, shiftEvents);
        Thread::forEachSampleList(thread, [by](StackSamples& samples) {
            for (StackSample& sample : samples)
                sample.time += by;
        });
        shiftEvents(thread.fullQueues);
        shiftEvents(thread.profilerStalls);
        for (NcclPayload& payload : thread.ncclPayloads)
            payload.start += by;
        for (CollectiveCall& call : thread.collectiveCalls)
            call.span = call.span.shifted(by);
        for (Nanos& start : thread.failedCalls)
            start += by;
    }
    for (Counter& counter : trace.counters) {
        if (counter.file == file)
            shiftTimes(counter.time);
    }
    trace.files[file].clockShift += by;
}

Nanos recordingStart(const Trace& trace, const Rank& rank) {
    const Index file = trace.fileOf(rank);
    Nanos first = rank.ops.start[0];
    for (const Thread& thread : trace.threads) {
        if (trace.fileOf(thread) != file)
            continue;
        Thread::forEachList(
            thread, [&](const Events& events) { first = events.empty() ? first : std::min(first, events.start[0]); });
    }
    return first;
}

void measureExtents(Trace& trace) {
    const auto endOpenRanges = [&](std::optional<Nanos> end) {
        for (Thread& thread : trace.threads) {
            Events& open = thread.openRanges;
            for (EventId range; range < open.size(); ++range)
                open.end.set(range, end.value_or(open.start[range]));
        }
    };
    endOpenRanges(std::nullopt);
    std::optional<Span> extent;
    const auto include = [&](const Events& events) {
        if (events.empty())
            return;
        Span span = events.span(EventId());
        for (const Nanos end : events.end)
            span.end = std::max(span.end, end);
        extent = span.unitedWith(extent.value_or(span));
    };
    for (const Rank& rank : trace.ranks())
        include(rank.ops);
    const std::optional<Span> gpuExtent = extent;
    for (size_t i = trace.rankCount; i < trace.devices.size(); ++i)
        include(trace.devices[i].ops);
    for (const Thread& thread : trace.threads)
        Thread::forEachList(thread, include);
    // The CPU is sampled from the program's start, which would only add empty time before the events.
    const bool hasEvents = extent.has_value();
    for (const Thread& thread : trace.threads) {
        Thread::forEachSampleList(thread, [&](const StackSamples& samples) {
            if (hasEvents || samples.empty())
                return;
            const Span span = {samples[0].time, samples.back().time + 1};
            extent = span.unitedWith(extent.value_or(span));
        });
    }
    trace.extent = extent.value_or(Span());
    trace.gpuExtent = gpuExtent.value_or(trace.extent);
    endOpenRanges(trace.extent.end);
}

} // namespace nsx
