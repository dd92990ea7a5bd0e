#include "app/explorer/session/open_run.h"

#include "core/analysis/replay/replay.h"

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
    m_span.reset();
    m_links = {};
    m_highlight.reset();
    m_showsPath = false;
    m_litDurations = {};
    m_lanes = {};
    m_marks.clear();
    if (isOpen()) {
        const auto& findings = explanation()->findings;
        m_lanes = LaneState::initial(*timeline(), findings.empty() ? std::nullopt : findings.front().rank);
        if (isCompared)
            m_lanes.makeRoom(*timeline());
        m_viewport.reset(run().trace.extent, run().trace.gpuExtent);
    }
    emit runChanged();
    emit explanationChanged();
    emit selectionChanged();
    emit highlightChanged();
    if (isOpen() && !isCompared && !explanation()->findings.empty())
        showFinding(explanation()->findings.front());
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
    const bool isNewClass = choice.kind && choice.kind != explanation()->analysis.choice.kind;
    m_analysing.start([run = timeline()->run, choice](Progress&) { return explain(run, choice); },
                      [this, isNewClass](ExplanationPtr explanation) {
                          m_loaded.explanation = std::move(explanation);
                          light({});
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
    return m_links.launched.empty() ? std::nullopt : std::optional(m_links.launched.front());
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
    m_span.reset();
    m_event = event;
    m_links = event ? linksOf(*timeline(), *event) : EventLinks();
    emit selectionChanged();
}

void OpenRun::selectSpan(Span span) {
    m_event.reset();
    m_links = {};
    m_span = span;
    emit selectionChanged();
}

void OpenRun::reveal(EventRef event) {
    LaneState lanes = m_lanes;
    lanes.expose(*timeline(), event.track);
    setLanes(lanes);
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
    if (filter.span)
        m_viewport.fit(*filter.span);
    light(filter, true, [this, hasSpan = filter.span.has_value()] {
        if (!hasSpan)
            goToDuration(m_litDurations.median());
    });
}

void OpenRun::showFinding(const Finding& finding) {
    const Span evidence = finding.events.span.value_or(explanation()->analysis.bounds);
    // A little of the steps on both sides shows that it repeats.
    const Nanos context = evidence.length() < explanation()->analysis.bounds.length() / 2 ? evidence.length() / 4 : 0;
    m_viewport.fit({evidence.start - context, evidence.end + context});
    light(finding.events,
          finding.events.by == EventFilter::Category && !isIdle(finding.events.part) && !isComm(finding.events.part));
    if (finding.rank) {
        LaneState lanes = m_lanes;
        lanes.foldedGroups.remove(timeline()->groups[*finding.rank].key);
        lanes.groupsWithHost << timeline()->groups[*finding.rank].key;
        setLanes(lanes);
        emit groupRevealed(*finding.rank);
    }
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
