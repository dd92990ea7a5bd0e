#include "app/explorer/tabs/run_tabs.h"

#include "app/explorer/tabs/host_code_tab.h"
#include "app/explorer/tabs/model_parts.h"
#include "app/explorer/tabs/report_tab.h"
#include "app/explorer/tabs/selection_tab.h"
#include "app/explorer/tabs/table_tab.h"
#include "app/explorer/tabs/what_if_tab.h"
#include "core/analysis/stats/operation_stats.h"
#include "core/tables/catalog.h"
#include "widgets/charts/activity_chart.h"
#include "widgets/charts/histogram_chart.h"
#include "widgets/charts/lateness_chart.h"
#include "widgets/charts/smi_chart.h"

namespace nsx {

namespace {

using Subject = TableTab::Subject;

/// The tables that the catalog puts into that tab.
TableSpecs specsIn(const char* tab) {
    TableSpecs specs = tableCatalog();
    std::erase_if(specs, [tab](const TableSpec& spec) { return qstrcmp(spec.window.tab, tab) != 0; });
    return specs;
}

} // namespace

RunTabs::RunTabs(Session& session) : m_session(session) {
    setAccessibleName(tr("Tables"));
    addActivityChart(tableTab("Hotspots"));
    addModelParts(*tableTab("Model"), session);
    addTab(new WhatIfTab(session), tr("What if"));
    tableTab("Steps");
    addLatenessChart(tableTab("Communication"));
    tableTab("Ranges");
    addTab(new HostCodeTab(session), tr("Host code"));
    addLatencyChart(tableTab("CUDA calls"));
    for (const TableSpec& spec : tableCatalog()) {
        if (spec.window.tab && qstrcmp(spec.window.tab, "Run") != 0)
            tableTab(spec.window.tab);
    }
    new SelectionTab(session, *this);
    addSampleCharts(tableTab("Run"));
    addTab(new ReportTab(session, false), tr("Report"));
}

TableTab* RunTabs::tableTab(const char* title) {
    TableTab*& tab = m_tableTabs[title];
    if (tab)
        return tab;
    std::vector<TableTab::View> views;
    for (const TableSpec& spec : specsIn(title)) {
        views.push_back({translated(spec.window.title),
                         [build = spec.build](const Subject& subject) { return build(subject.input()); },
                         spec.window.isByRank});
    }
    tab = new TableTab(m_session, std::move(views));
    addTab(tab, translated(title));
    return tab;
}

void RunTabs::addActivityChart(TableTab* tab) {
    const auto activity = [specs = specsIn("Hotspots")](const Subject& subject) {
        const TableSpec& shown = specs[size_t(subject.view)];
        return qstrcmp(shown.key, "roofline") == 0 ? shown.build(subject.input()) : Table();
    };
    auto* chart = new ActivityChart;
    tab->addChart(chart, activity, [chart](Table table) { chart->setTable(std::move(table)); });
    connect(chart, &ActivityChart::kernelClicked, &m_session, &Session::goTo);
}

void RunTabs::addLatencyChart(TableTab* tab) {
    auto* chart = new HistogramChart(tr("Launch latency"));
    tab->addChart(
        chart,
        [](const Subject& s) {
            return operationStats(s.analysis().trace(), s.input().spans, 0).launchLatency.histogram(40);
        },
        [chart](Histogram histogram) {
            chart->setSeries(tr("Launch latency"), {{{}, std::move(histogram)}});
        });
    auto* seeking = new Job(this);
    connect(chart, &HistogramChart::durationClicked, this, [this, seeking](double latency) {
        seeking->start(
            [loaded = m_session.focused().loaded(), latency](Progress&) {
                return std::pair(loaded.timeline, launchWithLatency(loaded.explanation->analysis, latency));
            },
            [this](const std::pair<TimelinePtr, std::optional<OpRef>>& found) {
                const auto& [timeline, op] = found;
                const auto event =
                    op ? timeline->find(timeline->run->trace.devices[op->device].ops, op->op) : std::nullopt;
                if (event && timeline == m_session.focused().timeline())
                    m_session.focused().reveal(*event);
            });
    });
}

void RunTabs::addSampleCharts(TableTab* tab) {
    for (const SmiGpu::Sensor sensor : {SmiGpu::Utilization, SmiGpu::MemoryUsed, SmiGpu::Power}) {
        auto* chart = new SmiChart(sensor);
        tab->addChart(
            chart, [](const Subject& s) { return s.analysis().run; },
            [chart](const RunPtr& run) { chart->setGpus(run->sideFiles.gpus); });
        connect(chart, &SmiChart::timeClicked, this, [this](Nanos time) {
            const auto& counters = m_session.focused().run().trace.counters;
            const auto sampled = std::find_if(counters.begin(), counters.end(),
                                              [](const Counter& c) { return c.role == Counter::SampledUse; });
            if (sampled != counters.end())
                m_session.focused().viewport().show(Span{-kSecond, kSecond}.shifted(sampled->time[0] + time));
        });
    }
    connect(&m_session, &Session::opened, this, [this, tab] {
        if (m_session.run().isOpen() && m_session.run().run().trace.files.empty())
            setCurrentWidget(tab);
    });
}

void RunTabs::addLatenessChart(TableTab* tab) {
    auto* chart = new LatenessChart;
    tab->addChart(
        chart, [](const Subject& subject) { return latenessMap(subject.analysis()); },
        [chart](LatenessMap map) { chart->setMap(std::move(map)); });
    connect(chart, &LatenessChart::spanClicked, this, [this](Span span) { m_session.focused().viewport().fit(span); });
}

} // namespace nsx
