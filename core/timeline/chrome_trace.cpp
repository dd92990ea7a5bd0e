#include "core/timeline/chrome_trace.h"

#include "core/base/format.h"
#include "core/base/json.h"

#include <algorithm>
#include <map>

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
            addLane(m_timeline.lanes[lane]);
        }
    }
    QByteArray finish() const { return R"({"displayTimeUnit":"ns","traceEvents":[)" + m_events + "\n]}\n"; }

private:
    double micros(Nanos time) const { return double(time - m_span.start) / 1e3; }

    void add(const Json& event) {
        m_events += m_events.isEmpty() ? "\n" : ",\n";
        m_events += event.dump(-1, ' ', false, Json::error_handler_t::replace).c_str();
    }

    struct Slice {
        Span span;
        EventRef event;
    };

    /// The rows of a lane's ranges or calls share a thread. Any other row has its own.
    void addLane(const Lane& lane) {
        std::map<Index, std::vector<Slice>> byFirstTrack;
        for (const Index index : lane.tracks) {
            const Track& track = m_timeline.tracks[index];
            const size_t first = track.row.firstReaching(m_span.start);
            for (size_t i = first, last = track.row.firstFrom(m_span.end, first); i < last; ++i)
                byFirstTrack[track.model->style.nests ? lane.tracks.front() : index].push_back(
                    {track.row.span(i).clippedTo(m_span), {index, track.row.event(i)}});
        }
        for (auto& [track, slices] : byFirstTrack)
            addSlices(lane, m_timeline.tracks[track].model->style.exportSuffix, slices);
    }

    /// Slices on one thread must nest. One that crosses another goes to the next thread on which it does not.
    void addSlices(const Lane& lane, const char* suffix, std::vector<Slice>& slices) {
        std::stable_sort(slices.begin(), slices.end(), [](const Slice& a, const Slice& b) {
            return std::pair(a.span.start, b.span.end) < std::pair(b.span.start, a.span.end);
        });
        std::vector<std::vector<Nanos>> openEnds; // By thread, the innermost last
        // No more are open than the lane has rows, so the search is short.
        for (const auto& [span, ref] : slices) {
            size_t thread = 0;
            for (; thread < openEnds.size(); ++thread) {
                std::vector<Nanos>& ends = openEnds[thread];
                while (!ends.empty() && ends.back() <= span.start)
                    ends.pop_back();
                if (ends.empty() || span.end <= ends.back())
                    break;
            }
            if (thread == openEnds.size()) {
                openEnds.emplace_back();
                const QString name =
                    QString(lane.title).replace("%1", lane.argument) + suffix + (thread > 0 ? " (overlapping)" : "");
                add({{"ph", "M"},
                     {"name", "thread_name"},
                     {"pid", lane.group + 1},
                     {"tid", m_nextThread + thread},
                     {"args", {{"name", name}}}});
            }
            openEnds[thread].push_back(span.end);
            const TrackModel& model = *m_timeline.tracks[ref.track].model;
            const std::optional<Part> part = model.part(ref.event);
            add({{"ph", "X"},
                 {"name", model.label(ref.event)},
                 {"cat", part ? categoryKey(*part) : "host"},
                 {"pid", lane.group + 1},
                 {"tid", m_nextThread + thread},
                 {"ts", micros(span.start)},
                 {"dur", double(span.length()) / 1e3}});
        }
        m_nextThread += openEnds.size();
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
    size_t m_nextThread = 1;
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
