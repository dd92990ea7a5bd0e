#include "core/import/import.h"

#include "core/base/format.h"
#include "core/base/platform.h"

#include <QFileInfo>

#include <set>

namespace nsx {
namespace {

using FileClock = TraceFile::Clock;
using TraceFiles = std::vector<std::unique_ptr<TraceFile>>;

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
    if (isEstimateLow && !options.spanIfTooLarge)
        throw Error(files.front()->path(),
                    Message::tr("Memory ran out: loading all of it needs more than the %1 that is free.")
                        .with(formatBytes(double(available))),
                    Message::tr("Load only a span, with `--window A:B`."), Error::LoadSpan);
    // A span is read with some time before it, and need not be of average density.
    constexpr double kMargin = 0.75;
    const auto refusal = [&](const Message& cause, int64_t bytes) {
        return Error(files.front()->path(), cause.with(formatBytes(double(bytes)), formatBytes(double(available))),
                     Message::tr("Load only a span, at most %1 as long, with `--window A:B`.")
                         .with(formatShare(kMargin * double(available), double(bytes))),
                     Error::LoadSpan);
    };
    if (!options.spanIfTooLarge)
        throw refusal(Message::tr("Loading all of it needs about %1 of memory, and %2 is free."), need);

    Span span = options.spanIfTooLarge->shifted(-zeros.front()).clippedTo(kAllTime);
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

} // namespace

Trace importTrace(const RunFiles& run, const ImportOptions& options, Progress& progress) {
    // The first file's importer reads them all, and refuses one of another format.
    const Importer& importer = importerFor(run.traces.value(0));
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
    std::vector<FileClock> clocks;
    clocks.reserve(files.size());
    for (const auto& file : files)
        clocks.push_back(file->clock());
    if (!run.guessedFrom.isEmpty() && !startTogether(clocks))
        throw severalRunsIn(run);
    std::vector<Nanos> zeros;
    zeros.reserve(files.size());
    for (size_t i = 0; i < files.size(); ++i)
        zeros.push_back(zeroOf(clocks[i], clocks.front(), files[i]->path()));

    TraceBuilder builder(importer.source(), zeros.front());
    const Span wanted = spanToRead(files, zeros, bytes, options, builder);
    progress.begin(Progress::Stage::Reading, bytes);
    for (size_t i = 0; i < files.size(); ++i) {
        FileDraft draft = files[i]->read(zeros[i], wanted, builder);
        draft.file.utcOfZero = clocks[i].utcOfZero;
        builder.add(std::move(draft));
    }
    Trace trace = std::move(builder).finish();
    if (!run.guessedFrom.isEmpty() && !filesApart(trace).empty())
        throw severalRunsIn(run);
    return trace;
}

QStringList describeSchema(const QString& path) {
    Progress progress;
    return importerFor(path).open(path, {}, progress)->schema();
}

} // namespace nsx
