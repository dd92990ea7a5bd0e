#include "core/import/import.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"

#include <QFileInfo>

#include <numeric>
#include <set>

namespace nsx {
namespace {

using FileClock = TraceFile::Clock;
using TraceFiles = std::vector<std::unique_ptr<TraceFile>>;

/// The first file's, as a run is of one format.
const Importer& importerOfAll(const QStringList& paths) {
    const Importer& importer = importerFor(paths.value(0));
    for (const QString& path : paths) {
        if (const Importer& own = importerFor(path); &own != &importer && own.recognises(path))
            throw Error(path,
                        Message::tr("This trace is from another profiler than the first, so they are not one run."),
                        Message::tr("Open it alone, list the runs with --sweep, or compare two with --baseline."));
    }
    return importer;
}

Nanos startOf(const FileClock& clock) {
    return clock.utcOfZero.value_or(0) + clock.origin;
}

/// A file that has lost its base, or never had one, shares the others'. One that names no writer counts from its
/// own start.
std::vector<FileClock> withSharedBases(std::vector<FileClock> clocks) {
    const auto hasBase = [](const FileClock& clock) { return clock.utcOfZero.has_value(); };
    const auto hasWriter = [](const FileClock& clock) { return !clock.writer.isEmpty(); };
    auto lender = std::find_if(clocks.begin(), clocks.end(), hasBase);
    lender = lender != clocks.end() ? lender : std::find_if(clocks.begin(), clocks.end(), hasWriter);
    for (FileClock& clock : clocks) {
        if (!hasBase(clock) && hasWriter(clock))
            clock.utcOfZero = lender->utcOfZero.value_or(0);
    }
    return clocks;
}

/// Spares reading files that plainly belong to other days.
bool startTogether(const std::vector<FileClock>& clocks, const FileClock& first) {
    return std::all_of(clocks.begin(), clocks.end(), [&](const FileClock& clock) {
        return !clock.utcOfZero || std::abs(startOf(clock) - startOf(first)) < 3600 * kSecond;
    });
}

/// In order of time. Between two files of one writer a run ends, at the longest gap. None where the runs lie no further
/// apart than the files within one do, as with replicas that ran side by side.
std::vector<QStringList> runsByWriters(const TraceFiles& files, const std::vector<FileClock>& clocks) {
    std::vector<size_t> order(files.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t a, size_t b) { return startOf(clocks[a]) < startOf(clocks[b]); });
    const auto gapBefore = [&](size_t i) { return startOf(clocks[order[i]]) - startOf(clocks[order[i - 1]]); };
    std::vector<size_t> firsts = {0};
    QHash<QString, size_t> latest;
    for (size_t i = 0; i < order.size(); ++i) {
        const QString& writer = clocks[order[i]].writer;
        if (!writer.isEmpty() && latest.contains(writer) && latest[writer] >= firsts.back()) {
            size_t& first = firsts.emplace_back(i);
            for (size_t earlier = latest[writer] + 1; earlier < i; ++earlier)
                first = gapBefore(earlier) > gapBefore(first) ? earlier : first;
        }
        latest[writer] = i;
    }
    std::vector<QStringList> runs;
    Nanos between = INT64_MAX;
    Nanos within = -1;
    for (size_t i = 0; i < order.size(); ++i) {
        const bool isFirst = std::binary_search(firsts.begin(), firsts.end(), i);
        (isFirst ? runs.emplace_back() : runs.back()) << files[order[i]]->path();
        if (i > 0 && isFirst)
            between = std::min(between, gapBefore(i));
        else if (i > 0 && clocks[order[i - 1]].utcOfZero)
            within = std::max(within, gapBefore(i));
    }
    return between > within ? runs : std::vector<QStringList>();
}

void requireOneRun(const RunFiles& run, const TraceFiles& files, const std::vector<FileClock>& clocks,
                   const FileClock& first) {
    const std::vector<QStringList> runs = runsByWriters(files, clocks);
    if (runs.empty())
        throw Error(run.guessedFrom,
                    Message::tr("Some ranks appear more than once in the folder, so its traces are not one run."),
                    Message::tr("List them all with --sweep, or name the files of one run or replica:\n%1")
                        .with(run.traces.join('\n')),
                    Error::OpenSweep);
    if (runs.size() > 1)
        throw severalRunsIn(run.guessedFrom, runs);
    if (!startTogether(clocks, first))
        throw severalRunsIn(run);
}

/// What is added to the trace's times to show them.
Nanos originOf(const TraceFiles& files, const std::vector<Nanos>& zeros) {
    std::optional<Nanos> origin;
    for (size_t i = 0; i < files.size(); ++i) {
        if (const std::optional<Nanos> first = files[i]->firstEventTime())
            origin = std::max(origin.value_or(INT64_MIN), zeros[i] - *first);
    }
    return origin.value_or(zeros.front());
}

/// The time in `clock`'s file at which the first file is at its origin.
Nanos zeroOf(const FileClock& clock, const FileClock& first, const QString& path) {
    if (!clock.utcOfZero || !first.utcOfZero)
        return clock.origin;
    const Nanos zero = *first.utcOfZero + first.origin - *clock.utcOfZero;
    if (std::abs(zero - clock.origin) > kTimeLimit / 7) {
        throw Error(path,
                    Message::tr("This trace was captured over a day apart from the first, so they are not one run."),
                    Message::tr("Open it alone, list the runs with --sweep, or compare two with --baseline."));
    }
    return zero;
}

/// Everything, unless that would not fit into memory.
Span spanToRead(const TraceFiles& files, const std::vector<Nanos>& zeros, qint64 fileBytes,
                const ImportOptions& options, TraceBuilder& builder) {
    const int64_t available =
        options.memoryBytes ? *options.memoryBytes : platform::availableMemory().value_or(INT64_MAX);
    int64_t need = 0;
    for (size_t i = 0; i < files.size() && (fileBytes > available / 4 || options.hasRunOutOfMemory); ++i)
        need += files[i]->memoryNeed(options.needsTimeline, {});
    if (need <= available && !options.hasRunOutOfMemory)
        return kAllTime;
    const bool isEstimateLow = need <= available;
    const QString option = options.isBaseline ? "--baseline-window" : "--window";
    const Error::Offer offer = options.isBaseline ? Error::LoadBaselineSpan : Error::LoadSpan;
    if (isEstimateLow && !options.spanIfTooLarge)
        throw Error(files.front()->path(),
                    Message::tr("Memory ran out: loading all of it needs more than the %1 that is free.")
                        .with(formatBytes(double(available))),
                    Message::tr("Load only a span, with `%1 A:B`.").with(option), offer);
    // A span is read with some time before it, and need not be of average density.
    constexpr double kMargin = 0.75;
    const auto refusal = [&](const Message& cause, int64_t bytes) {
        return Error(files.front()->path(), cause.with(formatBytes(double(bytes)), formatBytes(double(available))),
                     Message::tr("Load only a span, at most %1 as long, with `%2 A:B`.")
                         .with(formatShare(kMargin * double(available), double(bytes)), option),
                     offer);
    };
    if (!options.spanIfTooLarge)
        throw refusal(Message::tr("Loading all of it needs about %1 of memory, and %2 is free."), need);

    Span span = options.spanIfTooLarge->shifted(-originOf(files, zeros)).clippedTo(kAllTime);
    // The launches of the span's first kernels come before it.
    span.start -= std::min(kSecond, span.length() / 4);
    int64_t spanNeed = 0;
    for (size_t i = 0; i < files.size(); ++i)
        spanNeed += files[i]->memoryNeed(options.needsTimeline, span.shifted(zeros[i]));
    if (spanNeed > available)
        throw refusal(Message::tr("Loading that span needs about %1 of memory, and %2 is free."), spanNeed);
    builder.warn(fill("Only the chosen span of this trace was read. All of it needs %1 of memory, and %2 is free.",
                      isEstimateLow ? "over " + formatBytes(double(available)) : "about " + formatBytes(double(need)),
                      formatBytes(double(available))));
    return span;
}

/// The readers draw a thread only once in some thousand events.
void finishThreads(const FileDraft& draft, Sketch& sketch) {
    constexpr Index kFewestWorthALane = 100;
    for (const auto& [key, thread] : draft.threads) {
        const Events& events = thread.operators.empty() ? static_cast<const Events&>(thread.calls) : thread.operators;
        if (events.size() >= kFewestWorthALane)
            sketch.add({Sketch::Owner::Thread, key.first, key.second}, events);
    }
}

} // namespace

Trace importTrace(const RunFiles& run, const ImportOptions& options, Progress& progress) {
    const Importer& importer = importerOfAll(run.traces);
    if (run.traces.isEmpty())
        return TraceBuilder(importer.source()).finish();
    TraceFiles files;
    std::set<QString> seen;
    qint64 bytes = 0;
    for (const QString& path : run.traces) {
        // A file that is named twice would double every rank.
        if (seen.insert(QFileInfo(path).canonicalFilePath()).second)
            bytes += files.emplace_back(importer.open(path, options, progress))->bytes();
    }
    const std::vector<FileClock> own =
        parallelMap(files.size(), [&](size_t i) { return files[i]->clock(files.size() == 1); });
    const std::vector<FileClock> clocks = withSharedBases(own);
    const auto dated =
        std::find_if(clocks.begin(), clocks.end(), [](const FileClock& clock) { return clock.utcOfZero; });
    const FileClock& first = dated != clocks.end() ? *dated : clocks.front();
    if (!run.guessedFrom.isEmpty())
        requireOneRun(run, files, clocks, first);
    std::vector<Nanos> zeros;
    zeros.reserve(files.size());
    for (size_t i = 0; i < files.size(); ++i)
        zeros.push_back(zeroOf(clocks[i], first, files[i]->path()));

    TraceBuilder builder(importer.source(), options.sketch);
    const Span wanted = spanToRead(files, zeros, bytes, options, builder);
    progress.begin(Progress::Stage::Reading, bytes);
    for (size_t i = 0; i < files.size(); ++i) {
        if (options.sketch)
            options.sketch->beginFile(printable(importer.stemOf(files[i]->path())), i == 0);
        FileDraft draft = files[i]->read(zeros[i], wanted, builder);
        draft.file.utcOfZero = draft.file.utcOfZero ? draft.file.utcOfZero : own[i].utcOfZero;
        if (options.sketch)
            finishThreads(draft, *options.sketch);
        builder.add(std::move(draft));
    }
    const Nanos origin = originOf(files, zeros);
    Trace trace = std::move(builder).finish(origin);
    for (size_t i = 0; i < files.size(); ++i) {
        if (std::optional<Nanos>& utc = trace.files[i].utcOfZero; utc && files[i]->firstEventTime())
            *utc += zeros[i] - origin;
    }
    if (!run.guessedFrom.isEmpty() && !filesApart(trace).empty())
        throw severalRunsIn(run);
    return trace;
}

QStringList describeSchema(const QString& path) {
    Progress progress;
    return importerFor(path).open(path, {}, progress)->schema();
}

} // namespace nsx
