#include "core/import/pytorch/pytorch_file.h"

#include "core/base/files/input_file.h"
#include "core/base/format.h"
#include "core/import/event_clock.h"
#include "core/import/pytorch/block_parser.h"
#include "core/import/pytorch/json_probe.h"
#include "core/import/pytorch/trace_keys.h"
#include "core/import/pytorch/trace_reader.h"

#include <QFileInfo>

namespace nsx {
namespace {

/// What the first events tell.
struct Outline {
    std::string head;
    Nanos typicalTime = 0;
    int pid = 0;
    qint64 textBytes = 0; ///< An estimate for gzip.
    bool isPacked = false;
    bool hasEvents = false;
};

Outline outlineOf(const QString& path, Progress& progress) {
    BlockCutter cutter(path, kBlockBytes);
    BlockParser parser(path, cutter.head().empty());
    Outline outline = {cutter.head()};
    bool isPytorchs = hasPytorchKeys(cutter.head());
    std::vector<Nanos> times;
    EventBlock block;
    for (TextBlock text; times.empty() && cutter.next(text); progress.throwIfCancelled()) {
        parser.parse(text, block);
        isPytorchs |= hasPytorchKeys(block.tail);
        for (const TraceEvent& event : block.events) {
            if (event.isTimed() && event.span.start != INT64_MIN)
                times.push_back(event.span.start);
            if (outline.pid == 0 && event.kind >= TraceEvent::Call && event.kind <= TraceEvent::Frame)
                outline.pid = event.pid;
        }
        if (!isPytorchs && cutter.stream().produced() > qint64(limits::kEventBytes))
            break;
    }
    if (times.empty() && !isPytorchs)
        refuseForeignEvents(path);
    // The median, because a damaged event may hold anything.
    std::sort(times.begin(), times.end());
    outline.typicalTime = times.empty() ? 0 : times[times.size() / 2];
    outline.hasEvents = !times.empty();
    const ByteStream& stream = cutter.stream();
    outline.textBytes =
        qint64(double(QFileInfo(path).size()) * ratio(double(stream.produced()), double(stream.consumed())));
    outline.isPacked = isGzip(peekAt(path, 2));
    return outline;
}

class PytorchFile : public TraceFile {
public:
    PytorchFile(const QString& path, Progress& progress)
        : m_path(path), m_progress(progress), m_outline(outlineOf(path, progress)) {}

    QString path() const override { return m_path; }
    qint64 bytes() const override { return m_outline.textBytes; }

    Clock clock(bool isAlone) const override {
        const bool isSince1970 = m_outline.typicalTime > kYear2000;
        TraceKeys keys(m_outline.head);
        if (!isAlone && !isSince1970 && !keys.baseTime)
            keys = TraceKeys(m_outline.head + tail());
        if (!m_outline.hasEvents)
            return {};
        return {m_outline.typicalTime, isSince1970 ? 0 : keys.baseTime,
                keys.rank ? fill("rank %1", QString::number(*keys.rank)) : QString::number(m_outline.pid)};
    }

    std::optional<Nanos> firstEventTime() const override {
        if (!m_firstTime)
            pass([](const EventBlock&) {});
        return m_outline.hasEvents ? m_firstTime : std::nullopt;
    }

    std::optional<Span> kernelStarts() const override {
        TimeBounds bounds = {m_outline.typicalTime};
        pass([&](const EventBlock& block) {
            for (const TraceEvent& event : block.events) {
                if (event.kind == TraceEvent::Kernel)
                    bounds.add(event.span.start);
            }
        });
        return bounds.span;
    }

    /// An event takes 20 to 100 bytes here, and 200 or more as text.
    int64_t memoryNeed(bool withTimeline, std::optional<Span> span) const override {
        const int64_t whole = m_outline.textBytes / (withTimeline ? 3 : 4);
        if (!span)
            return whole;
        double all = 0;
        double inside = 0;
        pass([&](const EventBlock& block) {
            for (const TraceEvent& event : block.events) {
                ++all;
                inside += span->contains(event.span.start) ? 1 : 0;
            }
        });
        return int64_t(double(whole) * ratio(inside, all));
    }

    FileDraft read(Nanos zero, Span wanted, TraceBuilder& builder) const override {
        TraceReader reader(m_path, zero, wanted, builder);
        return reader.finish(pass([&](const EventBlock& block) { reader.add(block); }));
    }

    QStringList schema() const override {
        constexpr std::array nouns = {"kernel",       "copy or memset", "CUDA call",  "operator",       "range",
                                      "Python frame", "wait",           "allocation", "overhead record"};
        std::array<int64_t, TraceEvent::ThreadName + 1> counts{};
        const StreamSummary summary = pass([&](const EventBlock& block) {
            for (const TraceEvent& event : block.events)
                ++counts[event.kind];
        });
        QStringList lines;
        for (size_t kind = 0; kind < nouns.size(); ++kind)
            lines << fill("%1 (%2)", nouns[kind], counted(counts[kind], "event"));
        return lines << fill("invalid (%1)", counted(summary.invalid, "event"));
    }

private:
    StreamSummary pass(const TakeBlock& take) const {
        Nanos first = m_outline.typicalTime;
        EventClock believable(first, kAllTime);
        StreamSummary summary = streamEvents(m_path, m_progress, [&](const EventBlock& block) {
            for (const TraceEvent& event : block.events) {
                if (event.span.start < first && event.isTimed() && believable.span(event.span.start, event.span.end))
                    first = event.span.start;
            }
            take(block);
        });
        m_firstTime = first;
        return summary;
    }

    /// Until March 2025 the base of the times stood last. Gzip has to be unpacked to get there.
    std::string tail() const {
        constexpr qint64 kEnough = 64 << 10;
        if (m_outline.isPacked)
            return pass([](const EventBlock&) {}).keys;
        const std::unique_ptr<QFile> file = openForReading(m_path, m_path);
        file->seek(std::max<qint64>(0, file->size() - kEnough));
        return file->readAll().toStdString();
    }

    QString m_path;
    Progress& m_progress;
    Outline m_outline;
    mutable std::optional<Nanos> m_firstTime; ///< Any pass finds it.
};

} // namespace

std::unique_ptr<TraceFile> openPytorchFile(const QString& path, Progress& progress) {
    return std::make_unique<PytorchFile>(path, progress);
}

} // namespace nsx
