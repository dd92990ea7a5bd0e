#include "app/explorer/tabs/table_tab.h"

namespace nsx {
namespace {

QStringList titlesOf(const std::vector<TableTab::View>& views) {
    QStringList titles;
    for (const TableTab::View& view : views)
        titles << view.title;
    return titles;
}

} // namespace

TableTab::TableTab(Session& session, std::vector<View> views)
    : TablePanel(titlesOf(views)), m_session(session), m_views(std::move(views)) {
    connect(&session, &Session::explanationChanged, this, [this] {
        // The old rows stand for another run's events.
        setTable({});
        invalidate();
    });
    connect(&session, &Session::comparisonChanged, this, &TableTab::invalidate);
    connect(&session, &Session::optionsChanged, this, &TableTab::invalidate);
    connect(this, &TablePanel::choiceChanged, this, &TableTab::invalidate);
    connect(this, &TablePanel::shown, this, &TableTab::refresh);
    connect(&m_job, &Job::failed, &session, &Session::failed);
    connect(&tableView(), &TableView::rowChosen, this, [this](const EventFilter& events) {
        if (events.by == EventFilter::Time)
            m_session.focused().goTo(events);
        else
            m_session.light(events);
    });
    connect(&tableView(), &TableView::rowActivated, this,
            [this](const EventFilter& events) { m_session.goTo(events); });
}

void TableTab::invalidate() {
    m_job.cancel();
    m_isStale = true;
    if (isVisible())
        refresh();
}

void TableTab::refresh() {
    const OpenRun& run = m_session.focused();
    if (!run.isOpen() || !std::exchange(m_isStale, false))
        return;
    const View& chosen = m_views[size_t(view())];
    std::vector<int> ranks;
    for (RankId i; chosen.isByRank && i < run.run().trace.rankCount; ++i)
        ranks.push_back(run.run().trace.devices[i].number);
    setRanks(ranks);
    Subject subject = {run.explanation(), m_session.comparison(), view(), rank(), m_session.request().reportOptions};
    complete(subject);
    emit subjectChanged(subject);
    m_job.start([make = chosen.make, subject](Progress&) { return make(subject); },
                [this](Table table) { setTable(std::move(table)); });
}

} // namespace nsx
