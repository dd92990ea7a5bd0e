#include "core/timeline/highlight.h"

#include "core/analysis/replay/critical_path.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

Column<EventId> pathIn(const Track& track, const PathEvents& path) {
    Column<EventId> matches;
    if (const auto list = path.byList.find(track.events); list != path.byList.end()) {
        for (const EventId event : list->second) {
            if (track.row.positionOf(event))
                matches.append(event);
        }
    }
    return matches;
}

Column<EventId> matchesIn(const Timeline& timeline, const Track& track, const EventFilter& filter,
                          const std::vector<uint8_t>& names, const StackMatches& stacks) {
    Column<EventId> matches;
    const Trace& trace = timeline.run->trace;
    const TrackModel::Owner& owner = track.model->owner;
    if (filter.rank && (owner.thread ? trace.threads[*owner.thread].process != trace.devices[*filter.rank].process
                                     : owner.rank != filter.rank))
        return matches;
    if (filter.by == EventFilter::OnPath)
        return pathIn(track, *filter.path);
    for (size_t position = 0; filter.isByStack() && owner.thread && position < track.row.size(); ++position) {
        if (track.model->isAmong(track.row.event(position), stacks))
            matches.append(track.row.event(position));
    }
    if (filter.isByStack())
        return matches;
    const bool isByPart = filter.by == EventFilter::Category;
    const bool isByRole = filter.by == EventFilter::OfRole;
    if ((isByPart || isByRole) && !owner.rank)
        return matches;
    // Written without a branch, which would be mispredicted at every other event.
    matches.resize(track.row.size());
    size_t count = 0;
    for (size_t position = 0; position < track.row.size(); ++position) {
        const EventId event = matches[count] = track.row.event(position);
        count += (isByPart   ? track.model->part(event) == filter.part
                  : isByRole ? track.model->role(event) == filter.role
                             : names[track.events->name[event]] != 0)
                     ? 1
                     : 0;
    }
    matches.resize(count);
    return matches;
}

} // namespace

Highlight::Highlight(TimelinePtr timeline, EventFilter filter)
    : m_timeline(std::move(timeline)), m_filter(std::move(filter)) {
    const std::vector<uint8_t> names = matchingNames(*m_timeline->run, m_filter);
    const StackMatches stacks = matchingStacks(*m_timeline->run, m_filter);
    const std::vector<Track>& tracks = m_timeline->tracks;
    m_rows = parallelMap(tracks.size(), [&](size_t i) {
        const Column<EventId> matches = matchesIn(*m_timeline, tracks[i], m_filter, names, stacks);
        return matches.size() == tracks[i].row.size() ? std::nullopt : std::optional(Row(*tracks[i].events, matches));
    });
    for (Index track = 0; track < tracks.size(); ++track) {
        const TrackStyle::Counted counted = tracks[track].model->style.counted;
        const bool isEcho =
            counted == TrackStyle::Never || (counted == TrackStyle::ByPartOnly && m_filter.by != EventFilter::Category);
        if (row(track).size() > 0 && !isEcho) {
            m_counted.push_back(track);
            m_count += int64_t(row(track).size());
        }
    }
}

size_t Highlight::countBefore(Index track, Nanos time, std::optional<EventRef> ref) const {
    const Row& row = this->row(track);
    if (ref && ref->track == track) {
        if (const auto position = row.positionOf(ref->event))
            return *position;
    }
    return row.firstFrom(ref && track < ref->track ? time + 1 : time);
}

int64_t Highlight::ordinal(EventRef match) const {
    size_t before = 0;
    for (const Index track : m_counted)
        before += countBefore(track, m_timeline->span(match).start, match);
    return int64_t(before) + 1;
}

std::optional<EventRef> Highlight::step(std::optional<EventRef> current, Nanos time, bool forward) const {
    time = current ? m_timeline->span(*current).start : time;
    std::optional<EventRef> best;
    for (const Index track : m_counted) {
        const Row& row = this->row(track);
        size_t position = countBefore(track, time, current);
        if (!forward)
            --position;
        else if (position < row.size() && current == EventRef{track, row.event(position)})
            ++position;
        if (position >= row.size())
            continue;
        if (!best || (row.span(position).start < m_timeline->span(*best).start) == forward)
            best = EventRef{track, row.event(position)};
    }
    if (best || m_count == 0)
        return best;
    return step({}, forward ? kAllTime.start : kAllTime.end, forward);
}

template <typename Visit>
void Highlight::forEachCounted(Span span, const Visit& visit) const {
    for (const Index track : m_counted) {
        const Row& row = this->row(track);
        const size_t last = row.firstFrom(span.end);
        for (size_t position = row.firstFrom(span.start); position < last; ++position)
            visit(EventRef{track, row.event(position)}, row.span(position).length());
    }
}

Durations Highlight::durations(Span span) const {
    Durations found;
    forEachCounted(span, [&](EventRef, Nanos length) { found.add(length); });
    return found;
}

std::optional<EventRef> Highlight::nearest(Span span, double duration) const {
    std::optional<EventRef> best;
    double bestDistance = 0;
    forEachCounted(span, [&](EventRef ref, Nanos length) {
        if (const double distance = std::abs(double(length) - duration); !best || distance < bestDistance) {
            best = ref;
            bestDistance = distance;
        }
    });
    return best;
}

} // namespace nsx
