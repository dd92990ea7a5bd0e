#include "app/explorer/run_pane.h"

#include "widgets/timeline/step_strip.h"

#include <QBoxLayout>

namespace nsx {

RunPane::RunPane(OpenRun& run, QWidget* parent)
    : QWidget(parent), m_run(run), m_view(new TimelineView(run.viewport())) {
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
    connect(&run, &OpenRun::revealed, m_view, &TimelineView::scrollTo);
    // Queued, so that a run that has just opened is laid out first.
    connect(&run, &OpenRun::groupRevealed, m_view, &TimelineView::scrollToGroup, Qt::QueuedConnection);
    connect(&run, &OpenRun::explanationChanged, this, [this, steps] {
        steps->setOverview(m_run.isOpen() ? overviewOf(m_run.explanation()->analysis) : Overview());
    });

    connect(m_view, &TimelineView::eventPicked, &run, &OpenRun::select);
    connect(m_view, &TimelineView::spanPicked, &run, &OpenRun::selectSpan);
    connect(m_view, &TimelineView::lanesEdited, &run, &OpenRun::setLanes);
}

} // namespace nsx
