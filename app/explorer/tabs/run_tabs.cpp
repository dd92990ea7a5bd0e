#include "app/explorer/tabs/run_tabs.h"

#include "app/explorer/tabs/report_tab.h"
#include "app/explorer/tabs/selection_tab.h"
#include "app/explorer/tabs/table_tab.h"
#include "core/tables/call_tables.h"
#include "core/tables/comm_tables.h"
#include "core/tables/kernel_tables.h"
#include "core/tables/memory_tables.h"
#include "core/tables/operation_tables.h"
#include "core/tables/overview_tables.h"
#include "core/tables/range_tables.h"
#include "core/tables/run_tables.h"
#include "core/tables/step_tables.h"
#include "widgets/charts/activity_chart.h"
#include "widgets/charts/histogram_chart.h"
#include "widgets/charts/lateness_chart.h"
#include "widgets/charts/smi_chart.h"

namespace nsx {

namespace {

using Subject = TableTab::Subject;

auto ofAnalysis(Table (*make)(const Analysis&)) {
    return [make](const Subject& subject) { return make(subject.analysis()); };
}

} // namespace

RunTabs::RunTabs(Session& session) : m_session(session) {
    setAccessibleName(tr("Tables"));
    addHotspots();
    addSteps();
    addCommunication();
    addRanges();
    addCalls();
    addMemory();
    new SelectionTab(session, *this);
    addRun();
    addTab(new ReportTab(session, false), tr("Report"));
}

void RunTabs::addHotspots() {
    const auto by = [](HotspotGrouping grouping) {
        return [grouping](const Subject& subject) { return hotspotTable(subject.analysis(), grouping, subject.rank); };
    };
    constexpr int kActivityView = 5;
    const auto activity = [](const Subject& s) {
        return rooflineTable(s.run(), kernelActivity(s.run(), s.analysis().spans));
    };
    auto* tab = new TableTab(m_session, {{tr("By kernel"), by(HotspotGrouping::Kernel), true},
                                         {tr("By category"), by(HotspotGrouping::Category), true},
                                         {tr("By NVTX range"), by(HotspotGrouping::Range), true},
                                         {tr("Time budget"), ofAnalysis(budgetTable)},
                                         {tr("Idle time by range"), ofAnalysis(stallTable)},
                                         {tr("Tensor and DRAM activity"), activity}});
    auto* chart = new ActivityChart;
    tab->addChart(
        chart, [activity](const Subject& s) { return s.view == kActivityView ? activity(s) : Table(); },
        [chart](Table table) { chart->setTable(std::move(table)); });
    connect(chart, &ActivityChart::kernelClicked, &m_session, &Session::goTo);
    addTab(tab, tr("Hotspots"));
}

void RunTabs::addSteps() {
    addTab(new TableTab(m_session, {{tr("Every step"), ofAnalysis(stepTable)},
                                    {tr("By class"), ofAnalysis(stepClassTable)},
                                    {tr("Pauses"), ofAnalysis(pauseTable)}}),
           tr("Steps"));
}

void RunTabs::addRanges() {
    const auto stats = [](const Subject& s) { return rangeStats(s.trace(), s.spans(), 0); };
    addTab(new TableTab(
               m_session,
               {{tr("Tree of families"), [](const Subject& s) { return rangeTreeTable(s.analysis(), s.rank); }, true},
                {tr("By name"), [stats](const Subject& s) { return rangeTable(s.trace(), stats(s)); }},
                {tr("Phases"),
                 [stats](const Subject& s) { return phaseTables(s.analysis(), stats(s), s.options).split; }}}),
           tr("NVTX"));
}

void RunTabs::addCalls() {
    const auto ofCalls = [](Table (*make)(const Trace&, const CallStats&)) {
        return [make](const Subject& s) { return make(s.trace(), callStats(s.run(), s.spans())); };
    };
    const auto slowest = [](const Subject& s) {
        OperationStats stats = operationStats(s.trace(), s.spans(), kMostRows);
        return launchLatencyTable(s.run(), stats);
    };
    auto* tab = new TableTab(m_session, {{tr("CUDA runtime and driver"), ofCalls(cudaApiTable)},
                                         {tr("cuBLAS and cuDNN"), ofCalls(libraryApiTable)},
                                         {tr("OS runtime"), ofCalls(osApiTable)},
                                         {tr("Barriers"), ofCalls(barrierTable)},
                                         {tr("Longest launch latencies"), slowest}});
    auto* chart = new HistogramChart(tr("Launch latency"));
    tab->addChart(
        chart, [](const Subject& s) { return operationStats(s.trace(), s.spans(), 0).launchLatency.histogram(40); },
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
    addTab(tab, tr("CUDA calls"));
}

void RunTabs::addRun() {
    auto* tab = new TableTab(m_session, {{tr("Settings"), [](const Subject& s) { return runTable(s.run()); }},
                                         {"nvidia-smi", [](const Subject& s) { return smiTable(s.run()); }}});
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
    addTab(tab, tr("Run"));
    connect(&m_session, &Session::opened, this, [this, tab] {
        if (m_session.run().isOpen() && m_session.run().run().trace.files.empty())
            setCurrentWidget(tab);
    });
}

void RunTabs::addMemory() {
    const auto longest = [](const Subject& s) {
        OperationStats stats = operationStats(s.trace(), s.spans(), kMostRows);
        return copyEventTable(s.run(), stats);
    };
    addTab(
        new TableTab(
            m_session,
            {{tr("Copies by kind and size"), [](const Subject& s) { return copyTable(copyStats(s.run(), s.spans())); }},
             {tr("Longest copies"), longest},
             {tr("Allocated memory"),
              [](const Subject& s) { return memoryPeakTable(s.trace(), s.analysis().referenceSpans().front()); }}}),
        tr("Memory"));
}

void RunTabs::addCommunication() {
    auto* tab = new TableTab(
        m_session, {{tr("By operation and size"),
                     [](const Subject& s) { return collectiveTable(s.run(), s.analysis().comm, true); }},
                    {tr("By rank"), [](const Subject& s) { return rankSkewTable(s.run(), s.analysis().comm); }},
                    {tr("NVLink"), [](const Subject& s) { return nvlinkTable(s.run(), s.analysis().spans); }},
                    {tr("Files and clocks"), [](const Subject& s) { return fileTable(s.run().trace); }}});
    auto* chart = new LatenessChart;
    tab->addChart(
        chart, [](const Subject& subject) { return latenessMap(subject.analysis()); },
        [chart](LatenessMap map) { chart->setMap(std::move(map)); });
    connect(chart, &LatenessChart::spanClicked, this, [this](Span span) { m_session.focused().viewport().fit(span); });
    addTab(tab, tr("Communication"));
}

} // namespace nsx
