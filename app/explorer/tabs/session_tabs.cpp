#include "app/explorer/tabs/session_tabs.h"

#include "app/explorer/tabs/host_code_tab.h"
#include "app/explorer/tabs/report_tab.h"
#include "app/explorer/tabs/selection_tab.h"

namespace nsx {

SessionTabs::SessionTabs(Session& session, bool isOfComparison, const QString& whereTitle, const QString& whereTip)
    : m_session(session), m_isOfComparison(isOfComparison) {
    addQuestion(whereTitle, whereTip);
    addQuestion(tr("Why"), tr("The evidence behind the findings (Ctrl+2)"));
    addQuestion(tr("What if"), tr("What a fix or more GPUs would give (Ctrl+3)"));
    addQuestion(tr("Details"), tr("How it was run, and the report (Ctrl+4)"));
}

void SessionTabs::finish() {
    m_report = new ReportTab(m_session, m_isOfComparison);
    m_selection = new SelectionTab(m_session);
    m_report->setObjectName("report");
    m_selection->setObjectName("selection");
    addPage({m_report, Details, tr("Report"), tr("What the export will say")});
    addPage({m_selection, std::nullopt, tr("Selection"), tr("The selected event or span"), false});

    connect(&m_session, &Session::explanationChanged, this, &SessionTabs::offer);
    connect(&m_session, &Session::comparisonChanged, this, &SessionTabs::offer);
    connect(&m_session, &Session::selectionChanged, this, &SessionTabs::followSelection);
    connect(&m_session, &Session::viewWanted, this, &SessionTabs::follow);
    connect(this, &QuestionTabs::currentChanged, this, &SessionTabs::noteView);
    for (const TableTab* tab : findChildren<TableTab*>())
        connect(tab, &TableTab::choiceChanged, this, &SessionTabs::noteView);
}

TableTab* SessionTabs::currentTable() const {
    return qobject_cast<TableTab*>(currentPage());
}

bool SessionTabs::wantsHeight() const {
    return currentPage() == m_report || (currentTable() && currentTable()->hasHeader());
}

void SessionTabs::focusPage() {
    QWidget* target = currentPage();
    for (QAbstractScrollArea* area : currentPage()->findChildren<QAbstractScrollArea*>()) {
        if (target == currentPage() && area->isVisibleTo(this) && (area->focusPolicy() & Qt::TabFocus))
            target = area;
    }
    target->setFocus();
}

bool SessionTabs::canFill(const QWidget* page) const {
    const auto* table = qobject_cast<const TableTab*>(page);
    return table ? !table->fillableViews().empty() : page != m_selection || m_session.focused().selectedTime();
}

void SessionTabs::offer() {
    if (!m_session.focused().isOpen() || !isInUse())
        return;
    offerPages([this](const QWidget* page) { return canFill(page); });
    noteView();
}

void SessionTabs::followSelection() {
    const OpenRun& run = m_session.focused();
    const bool hasSelection = run.selectedTime().has_value();
    if (std::exchange(m_hadSelection, hasSelection) != hasSelection)
        offer();
    // Someone going through a table's rows keeps the table, and the flame graph shows a span itself.
    const bool isSpanShown = qobject_cast<HostCodeTab*>(currentPage()) && run.selectedSpan();
    if (hasSelection && isInUse() && !isSpanShown && !isAncestorOf(window()->focusWidget()))
        showPage(m_selection);
}

void SessionTabs::follow(const Lead& lead) {
    for (size_t i = 0; isInUse() && i < pages().size(); ++i) {
        QWidget* page = pages()[i].widget;
        auto* table = qobject_cast<TableTab*>(page);
        if (table ? table->follow(lead) : page->objectName().toStdString() == lead.view)
            return showPage(page);
    }
}

void SessionTabs::noteView() {
    if (isInUse())
        m_session.noteShownView(currentTable() ? currentTable()->viewKey() : currentPage()->objectName().toStdString());
}

std::vector<SessionTabs::Place> SessionTabs::places() const {
    std::vector<Place> found;
    for (const Page& page : pages()) {
        const QString question = page.question ? questionTitle(*page.question) : QString();
        const auto* table = qobject_cast<const TableTab*>(page.widget);
        if (!table) {
            found.push_back({page.widget->objectName().toStdString(), page.title, question, page.isOffered});
            continue;
        }
        const std::vector<int>& fillable = table->fillableViews();
        for (int view = 0; view < int(table->views().size()); ++view) {
            const TableTab::View& own = table->views()[size_t(view)];
            found.push_back({own.key, own.title == page.title ? page.title : page.title + " › " + own.title, question,
                             std::find(fillable.begin(), fillable.end(), view) != fillable.end()});
        }
    }
    return found;
}

} // namespace nsx
