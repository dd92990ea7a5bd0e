#pragma once

#include "core/findings/explanation.h"
#include "widgets/base/job.h"
#include "widgets/timeline/scene.h"
#include "widgets/timeline/viewport.h"

namespace nsx {

/// What loading yields.
struct LoadedRun {
    TimelinePtr timeline;
    ExplanationPtr explanation;
};

/// One run in the session, with all that the user has done to it: its viewport, lanes, selection and highlight.
class OpenRun : public QObject {
    Q_OBJECT
public:
    OpenRun();

    bool isOpen() const { return m_loaded.timeline != nullptr; }
    const LoadedRun& loaded() const { return m_loaded; }
    const Run& run() const { return *m_loaded.timeline->run; }
    const TimelinePtr& timeline() const { return m_loaded.timeline; }
    const ExplanationPtr& explanation() const { return m_loaded.explanation; }
    Viewport& viewport() { return m_viewport; }

    /// An empty LoadedRun closes it. A run on its own opens on its top finding.
    void load(LoadedRun loaded, bool isCompared);
    /// Moves the view on by whole steps, keeping its length and its place within the step.
    void step(int by);
    void setWindow(const WindowChoice& choice);
    /// Keeps the chosen class.
    void setMode(WindowChoice::Mode mode) { setWindow({.mode = mode, .kind = explanation()->analysis.choice.kind}); }

    void analyse(Span span) { setWindow(choiceOf(run().trace, span)); }

    const std::vector<Mark>& marks() const { return m_marks; }
    void setMarks(std::vector<Mark> marks);

    const LaneState& lanes() const { return m_lanes; }
    void setLanes(const LaneState& lanes);

    /// An event or a span is selected, never both.
    std::optional<EventRef> selectedEvent() const { return m_event; }
    std::optional<Span> selectedSpan() const { return m_span; }
    /// Of whichever is selected.
    std::optional<Span> selectedTime() const { return m_event ? timeline()->span(*m_event) : m_span; }
    /// The selected operation's launch, or what the selected call launched: the operation that the
    /// user came from, or else the first.
    std::optional<EventRef> linkedEvent() const;
    bool leadsBack() const { return m_cameFrom && m_links.launched.size() > 1; }
    void followLink();
    /// Reveals the next lit event, or the previous one.
    void stepThroughLit(bool forward);
    const EventLinks& links() const { return m_links; }
    void select(std::optional<EventRef> event);
    void selectSpan(Span span);
    /// Selects `event` and brings it into view.
    void reveal(EventRef event);

    const HighlightPtr& highlight() const { return m_highlight; }
    bool dimsTheRest() const { return m_dimsTheRest; }
    /// The durations of the lit events, within the analysis window.
    const Durations& litDurations() const { return m_litDurations; }
    /// Lights the events of `filter` in the background, and then calls `then`.
    void light(const EventFilter& filter, bool dimsTheRest = true, const std::function<void()>& then = {});
    /// Lights them, and goes to the filter's span or to a typical one.
    void goTo(const EventFilter& filter);
    /// Lights what is guilty, opens the rank at fault, and zooms until the evidence bears its names.
    void showFinding(const Finding& finding, bool flashes = true);
    /// Opens it with its host threads, and scrolls to it.
    void showRank(RankId rank);
    /// Scrolls to the first rank's layers, and flashes `span`.
    void pointAt(Span span);
    /// Goes to a typical lit event, unless one is in view.
    void revealLit();
    /// Lights the critical path of the steps in view, and follows the view until something else is lit.
    void showPath(bool isShown);
    bool showsPath() const { return m_showsPath; }
    bool hasPath() const;
    /// Goes to the lit event whose duration is nearest.
    void goToDuration(double duration);

signals:
    void runChanged();
    void explanationChanged();
    void lanesChanged();
    void marksChanged();
    void selectionChanged();
    void lightRequested(const nsx::EventFilter& filter);
    void highlightChanged();
    void revealed(nsx::EventRef event);
    void groupRevealed(nsx::Index group);
    void laneRevealed(nsx::Index lane);
    void flashed(nsx::Span span, const QString& text);
    void failed(const nsx::Error& error);

private:
    void expose(EventRef event);
    /// Returns the part of its evidence that is in view.
    Span zoomTo(const Finding& finding);
    void followPath();

    LoadedRun m_loaded;
    Viewport m_viewport;
    LaneState m_lanes;
    std::vector<Mark> m_marks;
    std::optional<EventRef> m_event;
    std::optional<EventRef> m_cameFrom; ///< The operation that was selected before its launch.
    std::optional<Span> m_span;
    EventLinks m_links;
    HighlightPtr m_highlight;
    Durations m_litDurations;
    bool m_dimsTheRest = false;

    bool m_showsPath = false;
    bool m_isCompared = false;
    std::optional<size_t> m_pathCentre; ///< The step around which it was last walked.
    Job m_analysing;
    Job m_lighting;
    Job m_seeking;
};

} // namespace nsx
