#include "core/import/import.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/import/nsys/export_reader.h"
#include "core/import/nsys/memory_need.h"
#include "core/import/nsys/target_reader.h"

#include <QFileInfo>

#include <deque>
#include <set>

namespace nsx {
namespace {

/// Its place in the largest communicator that the trace shows it joining.
const Membership* largestMembership(const Trace& trace, const Rank& rank) {
    const Membership* largest = nullptr;
    for (const Membership& membership : trace.processes[rank.process].memberships) {
        if (membership.deviceId.value_or(rank.deviceId) == rank.deviceId &&
            (!largest || membership.size > largest->size))
            largest = &membership;
    }
    return largest;
}

void orderRanks(Trace& trace) {
    // NCCL's numbers serve only where they tell the ranks apart: two groups of one size count from 0 twice.
    std::set<int> numbers;
    bool areDistinct = true;
    for (Index i = 0; i < trace.devices.size(); ++i) {
        const Membership* membership = i < trace.rankCount ? largestMembership(trace, trace.devices[i]) : nullptr;
        trace.devices[i].number = membership ? membership->rank : INT_MAX;
        areDistinct &= !membership || numbers.insert(membership->rank).second;
    }
    const auto key = [&](const Rank& rank) {
        return std::tuple(areDistinct ? rank.number : 0, trace.processes[rank.process].file, rank.gpu.id, rank.process,
                          rank.deviceId);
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

/// A file's origin, and the time since 1970 that its time 0 stands for.
struct FileClock {
    Nanos origin = 0;
    std::optional<Nanos> utcOfZero;
};

FileClock clockOf(const ExportFile& file) {
    constexpr Nanos kYear2000 = 946'684'800 * kSecond;
    const Nanos origin = findOrigin(file);
    return {origin, origin > kYear2000 ? 0 : readSessionStart(file)};
}

/// Spares reading files that plainly belong to other days.
bool startTogether(const std::vector<FileClock>& clocks) {
    const auto startOf = [](const FileClock& clock) { return clock.utcOfZero.value_or(0) + clock.origin; };
    return std::all_of(clocks.begin(), clocks.end(), [&](const FileClock& clock) {
        return !clock.utcOfZero || !clocks[0].utcOfZero ||
               std::abs(startOf(clock) - startOf(clocks[0])) < 3600 * kSecond;
    });
}

/// The time in `clock`'s file at which the first file is at its origin.
Nanos zeroOf(const FileClock& clock, const FileClock& first, const QString& path) {
    if (!clock.utcOfZero || !first.utcOfZero)
        return clock.origin;
    const Nanos zero = *first.utcOfZero + first.origin - *clock.utcOfZero;
    if (std::abs(zero - clock.origin) > kTimeLimit / 7) {
        throw Error(path,
                    Message::tr("This export was captured over a day apart from the first, so they are not one run."),
                    Message::tr("Open it alone, or compare the two with --baseline."));
    }
    return zero;
}

/// Everything, unless that would not fit into memory.
Span spanToRead(const std::deque<ExportFile>& files, const std::vector<Nanos>& zeros, qint64 fileBytes,
                const ImportOptions& options, Trace& trace) {
    const int64_t available =
        options.memoryBytes ? *options.memoryBytes : platform::availableMemory().value_or(INT64_MAX);
    int64_t need = 0;
    for (size_t i = 0; i < files.size() && (fileBytes > available / 4 || options.hasRunOutOfMemory); ++i)
        need += memoryNeed(files[i], options.needsTimeline);
    if (need <= available && !options.hasRunOutOfMemory)
        return kAllTime;
    const bool isEstimateLow = need <= available;
    if (isEstimateLow && !options.spanIfTooLarge)
        throw Error(files.front().path(),
                    Message::tr("Memory ran out: loading all of it needs more than the %1 that is free.")
                        .with(formatBytes(double(available))),
                    Message::tr("Load only a span, with `--window A:B`."), Error::LoadSpan);
    // A span is read with some time before it, and need not be of average density.
    constexpr double kMargin = 0.75;
    const auto refusal = [&](const Message& cause, int64_t bytes) {
        return Error(files.front().path(), cause.with(formatBytes(double(bytes)), formatBytes(double(available))),
                     Message::tr("Load only a span, at most %1 as long, with `--window A:B`.")
                         .with(formatShare(kMargin * double(available), double(bytes))),
                     Error::LoadSpan);
    };
    if (!options.spanIfTooLarge)
        throw refusal(Message::tr("Loading all of it needs about %1 of memory, and %2 is free."), need);

    Span span = options.spanIfTooLarge->shifted(-trace.origin).clippedTo(kAllTime);
    // The launches of the span's first kernels come before it.
    span.start -= std::min(kSecond, span.length() / 4);
    int64_t spanNeed = 0;
    for (size_t i = 0; i < files.size(); ++i)
        spanNeed += memoryNeed(files[i], options.needsTimeline, span.shifted(zeros[i]));
    if (spanNeed > available)
        throw refusal(Message::tr("Loading that span needs about %1 of memory, and %2 is free."), spanNeed);
    trace.warnings << fill("Only the chosen span of this trace was read. All of it needs %1 of memory, and %2 is free.",
                           isEstimateLow ? "over " + formatBytes(double(available))
                                         : "about " + formatBytes(double(need)),
                           formatBytes(double(available)));
    return span;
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
        for (const Events* events : {static_cast<const Events*>(&thread.ranges), &thread.openRanges, &thread.marks})
            mark(*events, UsedByRange);
    }
}

void closeOpenRanges(Trace& trace) {
    int64_t count = 0;
    for (Thread& thread : trace.threads) {
        std::fill(thread.openRanges.end.begin(), thread.openRanges.end.end(), trace.extent.end);
        count += thread.openRanges.size();
    }
    if (count > 0) {
        trace.warnings << fill(
            "%1 had no end when the capture stopped. The timeline shows them; no figure counts them.",
            counted(count, "NVTX range"));
    }
}

} // namespace

Trace importTrace(const RunFiles& run, const ImportOptions& options, Progress& progress) {
    Trace trace;
    if (run.traces.isEmpty()) {
        findNameUses(trace);
        return trace;
    }
    std::deque<ExportFile> files;
    std::set<QString> seen;
    qint64 bytes = 0;
    for (const QString& path : run.traces) {
        // A file that is named twice would double every rank.
        if (seen.insert(QFileInfo(path).canonicalFilePath()).second)
            bytes += QFileInfo(files.emplace_back(path, progress, options.usesPageScanner).databasePath()).size();
    }
    std::vector<FileClock> clocks;
    std::transform(files.begin(), files.end(), std::back_inserter(clocks), clockOf);
    trace.origin = clocks.front().origin;
    if (!run.guessedFrom.isEmpty() && !startTogether(clocks))
        throw severalRunsIn(run);
    std::vector<Nanos> zeros;
    zeros.reserve(files.size());
    for (size_t i = 0; i < files.size(); ++i)
        zeros.push_back(zeroOf(clocks[i], clocks.front(), files[i].path()));
    const Span wanted = spanToRead(files, zeros, bytes, options, trace);
    progress.begin(Progress::Stage::Reading, bytes);
    for (size_t i = 0; i < files.size(); ++i) {
        readExport(files[i], zeros[i], wanted, trace);
        trace.files.back().utcOfZero = clocks[i].utcOfZero;
    }

    if (!run.guessedFrom.isEmpty() && !filesApart(trace).empty())
        throw severalRunsIn(run);
    orderRanks(trace);
    parallelRun({[&] { findNameUses(trace); }, [&] { measureExtents(trace); }});
    closeOpenRanges(trace);
    return trace;
}

QStringList describeSchema(const QString& path) {
    Progress progress;
    const ExportFile file(path, progress);
    SqlConnection connection(file.databasePath(), path);
    QStringList lines;
    for (const TableSchema& table : file.tables()) {
        const std::optional<int64_t> rows = connection.countRows(table);
        lines << printable(
            fill("%1 (%2): %3", table.name, rows ? counted(*rows, "row") : "damaged", table.columns.join(", ")));
    }
    return lines;
}

} // namespace nsx
