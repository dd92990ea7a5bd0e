#include "app/explorer/tabs/run_tabs.h"

#include "app/explorer/tabs/host_code_tab.h"
#include "app/explorer/tabs/model_parts.h"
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

RunTabs::RunTabs(Session& session)
    : SessionTabs(session, false, tr("Where the time goes"), tr("The time by kernel, step, layer and range (Ctrl+1)")) {
    addActivityChart(addTableTab("Hotspots", Where, tr("The kernels that take longest, and the critical path")));
    addTableTab("Steps", Where, tr("Every step, and the classes of steps"));
    addModelParts(*addTableTab("Model", Where, tr("The mean layer, and each role against the GPU's limits")), session);
    addTableTab("Ranges", Where, tr("The time in the program's own labels"));
    addTableTab("Operators", Where, tr("The time in PyTorch's operators"));

    addTableTab("Idle time", Why, tr("What the host did while the GPU had nothing to do"));
    addPage({new HostCodeTab(session), Why, tr("Host code"), tr("The host's functions, as a flame graph or a tree")});
    addLatencyChart(addTableTab("CUDA calls", Why, tr("Launches, waits and other calls of the host")));
    addLatenessChart(addTableTab("Communication", Why, tr("The collectives, and which rank is late for them")));
    addTableTab("Memory", Why, tr("Copies and allocations"));

    addPage(
        {new WhatIfTab(session), WhatIf, tr("Predictions"), tr("Tick fixes, and see the step that they would give")});
    addSampleCharts(addTableTab("Setup", Details, tr("The machine, the settings and the files")));
    for (const TableSpec& spec : tableCatalog()) {
        if (spec.window.tab && !m_titles.contains(spec.window.tab))
            addTableTab(spec.window.tab, Why, translated(spec.window.title));
    }
    finish();
}

TableTab* RunTabs::addTableTab(const char* title, int question, const QString& tip) {
    std::vector<TableTab::View> views;
    for (const TableSpec& spec : specsIn(title)) {
        views.push_back(
            {spec.key, translated(spec.window.title),
             [build = spec.build](const Subject& subject) { return build(subject.input()); },
             [window = spec.window](const Subject& subject) { return window.canBeFilled(subject.analysis()); },
             spec.window.isByRank});
    }
    auto* tab = new TableTab(m_session, std::move(views));
    m_titles.insert(title);
    addPage({tab, question, translated(title), tip});
    return tab;
}

void RunTabs::addActivityChart(TableTab* tab) {
    auto* chart = new ActivityChart;
    tab->TablePanel::addChart(chart);
    connect(tab, &TableTab::tableMade, chart,
            [tab, chart](const Table& table) { chart->setTable(tab->viewKey() == "roofline" ? table : Table()); });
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
            showPage(tab);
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
