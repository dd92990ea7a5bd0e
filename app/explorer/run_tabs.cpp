#include "app/explorer/run_tabs.h"

#include "app/explorer/table_tab.h"
#include "core/report/comm_tables.h"
#include "core/report/overview_tables.h"
#include "core/report/step_tables.h"
#include "widgets/charts/lateness_chart.h"
#include "widgets/panels/selection_panel.h"

namespace nsx {

namespace {

using Source = TableTab::Source;

auto ofAnalysis(Table (*make)(const Analysis&)) {
    return [make](const Source& source) { return make(source.analysis()); };
}

} // namespace

RunTabs::RunTabs(Session& session) : m_session(session), m_selection(new SelectionPanel) {
    setAccessibleName(tr("Tables"));
    addHotspots();
    addSteps();
    addCommunication();
    addTab(m_selection, tr("Selection"));
    connect(&session, &Session::selectionChanged, this, &RunTabs::showSelection);
}

void RunTabs::addHotspots() {
    const auto by = [](HotspotGrouping grouping) {
        return [grouping](const Source& source) { return hotspotTable(source.analysis(), grouping, source.rank); };
    };
    addTab(new TableTab(m_session, {{tr("By kernel"), by(HotspotGrouping::Kernel), true},
                                    {tr("By category"), by(HotspotGrouping::Category), true},
                                    {tr("By NVTX range"), by(HotspotGrouping::Range), true},
                                    {tr("Time budget"), ofAnalysis(budgetTable)},
                                    {tr("Idle time by range"), ofAnalysis(stallTable)}}),
           tr("Hotspots"));
}

void RunTabs::addSteps() {
    addTab(new TableTab(m_session, {{tr("Every step"), ofAnalysis(stepTable)},
                                    {tr("By class"), ofAnalysis(stepClassTable)},
                                    {tr("Pauses"), ofAnalysis(pauseTable)}}),
           tr("Steps"));
}

void RunTabs::addCommunication() {
    auto* tab = new TableTab(
        m_session, {{tr("By operation and size"),
                     [](const Source& s) { return collectiveTable(s.run(), s.analysis().comm, true); }},
                    {tr("By rank"), [](const Source& s) { return rankSkewTable(s.run(), s.analysis().comm); }},
                    {tr("NVLink"), [](const Source& s) { return nvlinkTable(s.run(), s.analysis().spans); }},
                    {tr("Files and clocks"), [](const Source& s) { return fileTable(s.run().trace); }}});
    auto* chart = new LatenessChart;
    tab->addChart(
        chart, [](const Source& source) { return latenessMap(source.analysis()); },
        [chart](LatenessMap map) { chart->setMap(std::move(map)); });
    connect(chart, &LatenessChart::spanClicked, this, [this](Span span) { m_session.focused().viewport().fit(span); });
    addTab(tab, tr("Communication"));
}

void RunTabs::showSelection() {
    const OpenRun& run = m_session.focused();
    m_describing.cancel();
    if (const auto event = run.selectedEvent()) {
        m_describing.start([timeline = run.timeline(), event](Progress&) { return fullDetails(*timeline, *event); },
                           [this](const EventDetails& details) { m_selection->showEventDetails(details); });
    } else {
        m_selection->showNothing();
    }
    // Someone going through a table's rows keeps the table.
    if ((run.selectedEvent() || run.selectedSpan()) && !isAncestorOf(window()->focusWidget()))
        setCurrentWidget(m_selection);
}

} // namespace nsx
