#include "app/explorer/session/open_run.h"

#include "core/analysis/replay/replay.h"
#include "core/base/format.h"
#include "core/tables/leads.h"
#include "core/timeline/legible_span.h"

namespace nsx {

OpenRun::OpenRun() {
    for (Job* job : {&m_analysing, &m_lighting, &m_seeking})
        connect(job, &Job::failed, this, &OpenRun::failed);
    connect(&m_viewport, &Viewport::changed, this, &OpenRun::followPath);
}

void OpenRun::load(LoadedRun loaded, bool isCompared) {
    for (Job* job : {&m_analysing, &m_lighting, &m_seeking})
        job->cancel();
    auto previous = std::make_shared<LoadedRun>(std::exchange(m_loaded, std::move(loaded)));
    m_event.reset();
    m_cameFrom.reset();
    m_span.reset();
    m_links = {};
    m_highlight.reset();
    m_showsPath = false;
    m_isCompared = isCompared;
    m_litDurations = {};
    m_lanes = {};
    m_marks.clear();
    if (isOpen()) {
        const auto& findings = explanation()->findings;
        m_lanes =
            LaneState::initial(*timeline(), findings.empty() || isCompared ? std::nullopt : findings.front().rank);
        if (isCompared)
            m_lanes.makeRoom(*timeline());
        m_viewport.reset(run().trace.extent, run().trace.gpuExtent);
    }
    emit runChanged();
    emit explanationChanged();
    emit selectionChanged();
    emit highlightChanged();
    if (isOpen() && !isCompared && !explanation()->findings.empty())
        showFinding(explanation()->findings.front(), false);
    Job::release(std::move(previous));
}

void OpenRun::step(int by) {
    const Steps& steps = run().steps;
    if (steps.list.empty())
        return;
    const Span view = m_viewport.span();
    // A quarter of the way in, so that the margin before a step does not count as the step before it.
    const size_t current = steps.nearest(view.start + view.length() / 4);
    const auto next = size_t(std::clamp<int64_t>(int64_t(current) + by, 0, int64_t(steps.list.size()) - 1));
    if (2 * view.length() > run().trace.gpuExtent.length())
        m_viewport.fit(steps.list[next].span);
    else
        m_viewport.show(view.shifted(steps.list[next].span.start - steps.list[current].span.start));
}

void OpenRun::setWindow(const WindowChoice& choice) {
    // Two runs are aligned instead.
    const bool isNewClass = !m_isCompared && choice.kind && choice.kind != explanation()->analysis.choice.kind;
    m_analysing.start([run = timeline()->run, choice](Progress&) { return explain(run, choice); },
                      [this, isNewClass](ExplanationPtr explanation) {
                          m_loaded.explanation = std::move(explanation);
                          light({});
                          // The timeline now shades it as analysed, and the tables come back.
                          if (m_span == this->explanation()->analysis.bounds)
                              select({});
                          emit explanationChanged();
                          if (isNewClass && !this->explanation()->findings.empty())
                              showFinding(this->explanation()->findings.front());
                      });
}

void OpenRun::setLanes(const LaneState& lanes) {
    if (std::exchange(m_lanes, lanes) != lanes)
        emit lanesChanged();
}

void OpenRun::setMarks(std::vector<Mark> marks) {
    m_marks = std::move(marks);
    std::stable_sort(m_marks.begin(), m_marks.end(), [](const Mark& a, const Mark& b) { return a.time < b.time; });
    emit marksChanged();
}

std::optional<EventRef> OpenRun::linkedEvent() const {
    if (m_links.launch != m_event)
        return m_links.launch;
    return m_cameFrom ? m_cameFrom : m_links.launched.empty() ? std::nullopt : std::optional(m_links.launched.front());
}

void OpenRun::followLink() {
    if (const auto event = linkedEvent())
        reveal(*event);
}

void OpenRun::stepThroughLit(bool forward) {
    const Span view = m_viewport.span();
    if (const auto match =
            m_highlight ? m_highlight->step(m_event, forward ? view.start : view.end, forward) : std::nullopt)
        reveal(*match);
}

void OpenRun::select(std::optional<EventRef> event) {
    if (event != m_event)
        m_cameFrom = event && event == m_links.launch ? m_event : std::nullopt;
    m_span.reset();
    m_event = event;
    m_links = event ? linksOf(*timeline(), *event) : EventLinks();
    emit selectionChanged();
}

void OpenRun::selectSpan(Span span) {
    m_event.reset();
    m_cameFrom.reset();
    m_links = {};
    m_span = span;
    emit selectionChanged();
}

void OpenRun::expose(EventRef event) {
    LaneState lanes = m_lanes;
    lanes.expose(*timeline(), event.track);
    setLanes(lanes);
}

void OpenRun::reveal(EventRef event) {
    expose(event);
    select(event);
    m_viewport.reveal(timeline()->span(event));
    emit revealed(event);
}

void OpenRun::light(const EventFilter& filter, bool dimsTheRest, const std::function<void()>& then) {
    const auto show = [this, dimsTheRest, then](std::pair<HighlightPtr, Durations> lit) {
        std::tie(m_highlight, m_litDurations) = std::move(lit);
        m_dimsTheRest = dimsTheRest;
        emit highlightChanged();
        if (then)
            then();
    };
    emit lightRequested(filter);
    m_seeking.cancel();
    m_showsPath = false;
    if (!isOpen() || filter.by == EventFilter::Nothing || filter.by == EventFilter::Time) {
        m_lighting.cancel();
        return show({});
    }
    m_lighting.start(
        [timeline = timeline(), filter, bounds = explanation()->analysis.bounds](Progress&) {
            const auto highlight = std::make_shared<const Highlight>(timeline, filter);
            // A search matches unlike things, whose durations would make no sense together.
            if (filter.by == EventFilter::Substring || filter.by == EventFilter::Pattern)
                return std::pair(highlight, Durations());
            const Durations inside = highlight->durations(bounds);
            return std::pair(highlight, inside.totals().count > 0 ? inside : highlight->durations(kAllTime));
        },
        show);
}

bool OpenRun::hasPath() const {
    return isOpen() && explanation()->analysis.replay->isSound();
}

void OpenRun::showPath(bool isShown) {
    light({});
    m_showsPath = isShown && hasPath();
    m_pathCentre.reset();
    followPath();
}

void OpenRun::followPath() {
    // A walk cannot be cancelled, so a pan starts the next only when the last is done.
    if (!m_showsPath || m_lighting.isRunning())
        return;
    const Span view = m_viewport.span();
    const size_t centre = run().steps.nearest(view.middle());
    if (std::exchange(m_pathCentre, centre) == centre ||
        (m_highlight && m_highlight->filter().path->span.contains(view)))
        return;
    m_lighting.start(
        [timeline = timeline(), centre](Progress&) {
            const auto path = std::make_shared<const PathEvents>(pathEventsAround(*timeline->run, centre));
            return std::make_shared<const Highlight>(timeline, EventFilter{.by = EventFilter::OnPath, .path = path});
        },
        [this](HighlightPtr highlight) {
            m_highlight = std::move(highlight);
            m_dimsTheRest = true;
            emit highlightChanged();
            followPath();
        });
}

void OpenRun::goTo(const EventFilter& filter) {
    if (filter.span) {
        m_viewport.fit(*filter.span);
        emit flashed(*filter.span, formatDuration(double(filter.span->length())));
    }
    light(filter, true, [this, hasSpan = filter.span.has_value()] {
        if (!hasSpan)
            goToDuration(m_litDurations.median());
    });
}

void OpenRun::showFinding(const Finding& finding, bool flashes) {
    const bool dims =
        finding.events.by == EventFilter::Category && !isIdle(finding.events.part) && !isComm(finding.events.part);
    light(finding.events, dims, [this, finding, flashes, moves = m_viewport.moves()] {
        // Whoever has moved the view meanwhile keeps it.
        if (m_viewport.moves() != moves)
            return;
        const Span shown = zoomTo(finding);
        // A function needs no unfolding: the first row of its lane names it.
        if (const auto lit =
                m_highlight && !finding.events.isByStack() ? m_highlight->step({}, shown.start, true) : std::nullopt)
            expose(*lit);
        if (finding.rank)
            showRank(*finding.rank);
        if (flashes)
            emit flashed(shown, withoutBackticks(finding.title));
    });
}

Span OpenRun::zoomTo(const Finding& finding) {
    const Span evidence = finding.events.span.value_or(explanation()->analysis.bounds);
    // A little of the steps on both sides shows that it repeats.
    const Nanos context = evidence.length() < explanation()->analysis.bounds.length() / 2 ? evidence.length() / 4 : 0;
    m_viewport.fit({evidence.start - context, evidence.end + context});
    if (isAboutWholeSteps(finding) || run().workers.empty())
        return evidence;
    const Span legible =
        legibleSpan(*timeline(), {evidence, finding.rank.value_or(run().workers.front()), m_highlight, finding.causes});
    // A second move, so that "back" shows the whole step.
    if (legible != evidence)
        m_viewport.fit(legible);
    return legible;
}

void OpenRun::showRank(RankId rank) {
    LaneState lanes = m_lanes;
    lanes.foldedGroups.remove(timeline()->groups[rank].key);
    lanes.groupsWithHost << timeline()->groups[rank].key;
    setLanes(lanes);
    emit groupRevealed(rank);
}

void OpenRun::pointAt(Span span) {
    const std::vector<Lane>& lanes = timeline()->lanes;
    const auto layers =
        std::find_if(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.key.endsWith("/layers"); });
    emit laneRevealed(Index(layers - lanes.begin()));
    emit flashed(span, formatDuration(double(span.length())));
}

void OpenRun::revealLit() {
    if (m_highlight && m_highlight->durations(m_viewport.span()).totals().count == 0)
        goToDuration(m_litDurations.median());
}

void OpenRun::goToDuration(double duration) {
    if (!m_highlight)
        return;
    m_seeking.start(
        [highlight = m_highlight, bounds = explanation()->analysis.bounds, duration](Progress&) {
            const auto inside = highlight->nearest(bounds, duration);
            return inside ? inside : highlight->nearest(kAllTime, duration);
        },
        [this](std::optional<EventRef> found) {
            if (found)
                reveal(*found);
        });
}

} // namespace nsx
