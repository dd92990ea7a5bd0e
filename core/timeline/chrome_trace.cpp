#include "core/timeline/chrome_trace.h"

#include "core/base/format.h"
#include "core/base/json.h"

namespace nsx {
namespace {

class ChromeWriter {
public:
    ChromeWriter(const Timeline& timeline, Span span) : m_timeline(timeline), m_span(span) {}

    void addGroup(Index index) {
        const LaneGroup& group = m_timeline.groups[index];
        add({{"ph", "M"}, {"name", "process_name"}, {"pid", index + 1}, {"args", {{"name", group.key}}}});
        for (const Index lane : group.lanes) {
            if (const auto& counter = m_timeline.lanes[lane].counter)
                addCounter(index, counter->counter());
            for (const Index track : m_timeline.lanes[lane].tracks)
                addTrack(index, track);
        }
    }
    QByteArray finish() const { return R"({"displayTimeUnit":"ns","traceEvents":[)" + m_events + "\n]}\n"; }

private:
    double micros(Nanos time) const { return double(time - m_span.start) / 1e3; }

    void add(const Json& event) {
        m_events += m_events.isEmpty() ? "\n" : ",\n";
        m_events += event.dump(-1, ' ', false, Json::error_handler_t::replace).c_str();
    }

    /// Slices on one thread must nest. A lane's ranges and calls do; rows of anything else get threads of their own.
    void addTrack(Index group, Index index) {
        const Track& track = m_timeline.tracks[index];
        const Lane& lane = m_timeline.lanes[track.lane];
        const TrackModel& model = *track.model;
        const Index thread = (model.style.nests ? lane.tracks.front() : index) + 1;
        const size_t first = track.row.firstReaching(m_span.start);
        const size_t last = track.row.firstFrom(m_span.end, first);
        if (first < last)
            add({{"ph", "M"},
                 {"name", "thread_name"},
                 {"pid", group + 1},
                 {"tid", thread},
                 {"args", {{"name", QString(lane.title).replace("%1", lane.argument) + model.style.exportSuffix}}}});
        for (size_t i = first; i < last; ++i) {
            const Span span = track.row.span(i).clippedTo(m_span);
            const auto part = model.part(track.row.event(i));
            add({{"ph", "X"},
                 {"name", model.label(track.row.event(i))},
                 {"cat", part ? categoryKey(*part) : "host"},
                 {"pid", group + 1},
                 {"tid", thread},
                 {"ts", micros(span.start)},
                 {"dur", double(span.length()) / 1e3}});
        }
    }

    void addCounter(Index group, const Counter& counter) {
        for (const Nanos* time = std::lower_bound(counter.time.begin(), counter.time.end(), m_span.start);
             time != counter.time.end() && *time < m_span.end; ++time) {
            add({{"ph", "C"},
                 {"name", counter.name},
                 {"pid", group + 1},
                 {"ts", micros(*time)},
                 {"args", {{"value", counter.value[size_t(time - counter.time.begin())]}}}});
        }
    }

    const Timeline& m_timeline;
    Span m_span;
    QByteArray m_events;
};

} // namespace

QByteArray chromeTrace(const Timeline& timeline, Span span, const QString& path) {
    constexpr size_t kMostEvents = 3'000'000;
    size_t count = 0;
    for (const Track& track : timeline.tracks)
        count += track.row.firstFrom(span.end) - track.row.firstFrom(span.start);
    if (count > kMostEvents) {
        throw Error(path,
                    Message::tr("The span holds %1 events, and a browser copes with about %2.")
                        .with(formatCount(int64_t(count)), formatCount(kMostEvents)),
                    Message::tr("Select a shorter span."));
    }
    ChromeWriter writer(timeline, span);
    for (Index group = 0; group < timeline.groups.size(); ++group)
        writer.addGroup(group);
    return writer.finish();
}

} // namespace nsx
