#include "app/explorer/tabs/selection_tab.h"

#include "app/explorer/tabs/host_code_tab.h"

#include <QTabWidget>

namespace nsx {

SelectionTab::SelectionTab(Session& session, QTabWidget& tabs) : m_session(session), m_tabs(tabs) {
    tabs.addTab(this, tr("Selection"));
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
                             : run.links().launch == event ? tr("Go to what it launched")
                                                           : tr("Go to its launch");
        m_describing.start([timeline = run.timeline(), event](Progress&) { return fullDetails(*timeline, *event); },
                           [this, link](const EventDetails& details) { showEventDetails(details, link); });
    } else if (const auto span = run.selectedSpan()) {
        showSpan(budgetsOver(run.timeline()->run, *span));
    } else {
        showNothing();
    }
    // Someone going through a table's rows keeps the table, and the flame graph shows a span itself.
    const bool isSpanShown = qobject_cast<HostCodeTab*>(m_tabs.currentWidget()) != nullptr;
    if ((run.selectedEvent() || (run.selectedSpan() && !isSpanShown)) && !m_tabs.isAncestorOf(window()->focusWidget()))
        m_tabs.setCurrentWidget(this);
}

} // namespace nsx
