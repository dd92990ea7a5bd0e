#include "app/explorer/tabs/selection_tab.h"

namespace nsx {

SelectionTab::SelectionTab(Session& session) : m_session(session) {
    connect(&session, &Session::selectionChanged, this, &SelectionTab::refresh);
    connect(this, &SelectionPanel::linkRequested, this, [this] { m_session.focused().followLink(); });
    connect(this, &SelectionPanel::analysisRequested, this,
            [this] { m_session.focused().analyse(m_session.focused().selectedTime().value_or(Span())); });
}

void SelectionTab::refresh() {
    const OpenRun& run = m_session.focused();
    m_describing.cancel();
    if (const auto event = run.selectedEvent()) {
        const QString link = !run.linkedEvent()            ? QString()
                             : run.leadsBack()             ? tr("Back to the kernel")
                             : run.links().launch == event ? tr("Go to what it launched")
                                                           : tr("Go to its launch");
        m_describing.start([timeline = run.timeline(), event](Progress&) { return fullDetails(*timeline, *event); },
                           [this, link](const EventDetails& details) { showEventDetails(details, link); });
    } else if (const auto span = run.selectedSpan()) {
        showSpan(budgetsOver(run.timeline()->run, *span));
    } else {
        showNothing();
    }
}

} // namespace nsx
