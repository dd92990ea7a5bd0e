#include "app/explorer/run_pane.h"

#include "widgets/timeline/step_strip.h"

#include <QBoxLayout>
#include <QFocusEvent>

namespace nsx {

RunPane::RunPane(Session& session, OpenRun& run)
    : m_session(session), m_run(run), m_view(new TimelineView(run.viewport())) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    auto* steps = new StepStrip(run.viewport());
    layout->addWidget(steps);
    layout->addWidget(m_view, 1);

    connect(&run, &OpenRun::runChanged, this, [this] { m_view->setTimeline(m_run.timeline(), m_run.lanes()); });
    connect(&run, &OpenRun::lanesChanged, this, [this] { m_view->setLanes(m_run.lanes()); });
    connect(&run, &OpenRun::highlightChanged, this,
            [this] { m_view->setHighlight(m_run.highlight(), m_run.dimsTheRest()); });
    connect(&run, &OpenRun::selectionChanged, this,
            [this] { m_view->setSelection(m_run.selectedEvent(), m_run.links(), m_run.selectedSpan()); });
    connect(&run, &OpenRun::marksChanged, this, [this] { m_view->setMarks(m_run.marks()); });
    connect(&run, &OpenRun::revealed, m_view, &TimelineView::scrollTo);
    connect(&run, &OpenRun::groupRevealed, m_view, &TimelineView::scrollToGroup);
    connect(&run, &OpenRun::laneRevealed, m_view, &TimelineView::scrollToLane);
    connect(&run, &OpenRun::flashed, m_view, &TimelineView::flash);
    connect(&run, &OpenRun::explanationChanged, this, [this, steps] {
        const Analysis* analysis = m_run.isOpen() ? &m_run.explanation()->analysis : nullptr;
        steps->setOverview(analysis ? overviewOf(*analysis) : Overview());
        m_view->setAnalysed(analysis && analysis->choice.mode == WindowChoice::Range ? std::optional(analysis->bounds)
                                                                                     : std::nullopt);
    });

    const auto showRole = [this, steps] {
        const bool isBaseline = &m_run == &m_session.baseline();
        setHidden(isBaseline && !m_session.comparison());
        steps->setVisible(!m_session.comparison() || (!m_session.showsComparison() && &m_run == &m_session.focused()));
        m_view->setTitle(m_session.comparison() && m_run.isOpen() ? (isBaseline ? "A  " : "B  ") + m_run.run().title
                                                                  : QString());
    };
    connect(&session, &Session::comparisonChanged, this, showRole);
    connect(&session, &Session::explanationChanged, this, showRole);
    m_view->installEventFilter(this);

    connect(m_view, &TimelineView::eventPicked, &run, &OpenRun::select);
    connect(m_view, &TimelineView::spanPicked, &run, &OpenRun::selectSpan);
    connect(m_view, &TimelineView::lanesEdited, &run, &OpenRun::setLanes);
}

bool RunPane::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() != Qt::ActiveWindowFocusReason)
        m_session.focus(m_run);
    return false;
}

} // namespace nsx
