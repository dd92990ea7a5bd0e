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
        offerFillableViews();
    });
    connect(&session, &Session::comparisonChanged, this, &TableTab::offerFillableViews);
    connect(&session, &Session::optionsChanged, this, &TableTab::invalidate);
    connect(this, &TablePanel::choiceChanged, this, &TableTab::invalidate);
    connect(this, &TablePanel::shown, this, &TableTab::refresh);
    for (const OpenRun* run : {&session.run(), &session.baseline()}) {
        // A row stays selected only while its events are the lit ones.
        connect(run, &OpenRun::lightRequested, this, [this, run](const EventFilter& filter) {
            if (run != &m_session.focused() || filter == m_chosen)
                return;
            const QSignalBlocker quiet(tableView());
            tableView().clearSelection();
            m_chosen = {};
        });
    }
    connect(&tableView(), &TableView::rowChosen, this, &TableTab::choose);
    connect(&tableView(), &TableView::rowActivated, this, [this](const EventFilter& events) {
        m_chosen = events;
        m_session.goTo(events);
    });
}

void TableTab::choose(const EventFilter& events) {
    m_chosen = events;
    if (events.by == EventFilter::Time)
        m_session.focused().goTo(events);
    else
        m_session.light(events);
}

TableTab::Subject TableTab::baseSubject() const {
    return {m_session.focused().explanation(), m_session.comparison(), view(), rank(),
            m_session.request().reportOptions};
}

void TableTab::offerFillableViews() {
    const Subject subject = baseSubject();
    m_fillable.clear();
    for (size_t i = 0; subject.explanation && i < m_views.size(); ++i) {
        if (m_views[i].canBeFilled(subject))
            m_fillable.push_back(int(i));
    }
    offerViews(m_fillable.empty() ? std::vector{0} : m_fillable);
    invalidate();
}

bool TableTab::follow(const Lead& lead) {
    const auto found =
        std::find_if(m_views.begin(), m_views.end(), [&](const View& one) { return one.key == lead.view; });
    if (found == m_views.end())
        return false;
    clearFilter();
    if (const auto wanted = int(found - m_views.begin()); wanted != view())
        showView(wanted);
    else
        invalidate();
    // The table is made in the background, and so arrives after this.
    m_lead = lead;
    return true;
}

void TableTab::invalidate() {
    m_job.cancel();
    m_lead = {};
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
    Subject subject = baseSubject();
    complete(subject);
    emit subjectChanged(subject);
    m_job.start([make = chosen.make, subject](Progress&) { return make(subject); },
                [this](Table table) {
                    const std::optional<size_t> row = m_lead.rowIn(table);
                    emit tableMade(table);
                    setTable(std::move(table));
                    if (row)
                        tableView().pointAt(*row);
                });
}

} // namespace nsx
