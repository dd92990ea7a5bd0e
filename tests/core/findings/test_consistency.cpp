// A report must agree with itself, on every trace and in every kind of window.

#include "core/analysis/replay/replay.h"
#include "core/tables/catalog.h"
#include "tests/support/diagnosis.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

std::vector<WindowChoice> windowsOf(const RunPtr& run) {
    const Span gpu = run->trace.gpuExtent;
    std::vector<WindowChoice> windows = {{}, {WindowChoice::All}, choiceOf(run->trace, gpu.slice(7, 9))};
    for (const StepClass kind : run->steps.classes())
        windows.push_back({.kind = kind});
    return windows;
}

std::vector<Finding> allOf(const Explanation& explanation) {
    std::vector<Finding> all = explanation.findings;
    all.insert(all.end(), explanation.opportunities.begin(), explanation.opportunities.end());
    return all;
}

QString wordsOf(const Finding& finding) {
    return finding.summary() + ' ' + textsOf(finding.evidence).join(' ');
}

/// As a reader would: from the printed words, which have three digits.
void noPartExceedsItsStep(const Explanation& explanation) {
    const QHash<QString, double> units = {{"ns", 1}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    for (const Finding& finding : allOf(explanation)) {
        QVERIFY2(finding.cost.lost <= finding.cost.of * 1.001, qPrintable(wordsOf(finding)));
        for (const ClassStats& stats : explanation.analysis.classes) {
            const QRegularExpression form(R"(([\d.]+) (ns|µs|ms|s) )" + aStepOf(stats.kind) + R"(\b)");
            for (const QRegularExpressionMatch& match : form.globalMatch(wordsOf(finding)))
                QVERIFY2(match.captured(1).toDouble() * units[match.captured(2)] <= stats.mean * 1.01,
                         qPrintable(wordsOf(finding)));
        }
        const bool saysAStep = wordsOf(finding).contains(QRegularExpression(R"(\d (ns|µs|ms|s) a step\b)"));
        QVERIFY2(!saysAStep || explanation.analysis.classOf(StepClass::Common), qPrintable(wordsOf(finding)));
    }
}

void nothingNamedIsRuledOut(const Explanation& explanation) {
    const QHash<QString, QString> suspects = {{"launch_bound", "launch overhead"},
                                              {"graph_miss", "launch overhead"},
                                              {"host_bound", "host work"},
                                              {"sync_stall", "synchronization"},
                                              {"alloc_stall", "allocation"},
                                              {"load_stall", "code loading"},
                                              {"copy_bound", "copies"},
                                              {"comm_bound", "transfer"},
                                              {"straggler", "waiting for a rank"},
                                              {"imbalance", "waiting for a rank"}};
    for (const Finding& finding : explanation.findings) {
        QVERIFY2(!suspects.contains(finding.kind) || !explanation.ruledOut.contains(suspects[finding.kind]),
                 finding.kind);
        if (explanation.findings.size() > 1 || !explanation.opportunities.empty())
            QVERIFY(!finding.title.contains("All clear"));
        QVERIFY(explanation.findings.size() == 1 || !wordsOf(finding).contains("No stall reaches"));
        QVERIFY(finding.kind != QString("host_bound") ||
                !explanation.analysis.run->steps.labels.contains(finding.subject));
    }
}

void oneLossHasOneFigure(const Explanation& explanation) {
    double claimed = 0;
    for (const Finding& finding : explanation.findings) {
        claimed += finding.percent;
        const auto before = finding.outlook.figures<figure::Time>();
        if (before.size() == 2 && finding.recoverable) {
            const double bound = std::max(0.0, finding.cost.of - finding.cost.lost);
            QVERIFY2(before[1].nanos == (finding.cost.kind ? finding.fix.step.value_or(bound) : bound),
                     qPrintable(wordsOf(finding)));
        }
        // What is near the loss is the loss, and must read the same.
        if (finding.kind == QString("straggler") || finding.kind == QString("host_bound")) {
            for (const figure::Time time : Statement::list(finding.evidence).figures<figure::Time>())
                QVERIFY2(time.nanos == finding.cost.lost, qPrintable(wordsOf(finding)));
        }
    }
    QVERIFY(claimed <= 100.001);
}

void predictionsAgreeWithTheirEdits(const Explanation& explanation) {
    const Analysis& analysis = explanation.analysis;
    for (const Finding& finding : allOf(explanation)) {
        const Prediction again = predict(analysis, parseEdits(textOf(finding.fix.edits)), finding.cost.kind);
        QVERIFY2(again.step == finding.fix.step, finding.kind);
        QVERIFY2(finding.fix.step.has_value() != !finding.fix.refusal.isEmpty(), finding.kind);
    }
    double path = 0;
    for (const CriticalPath::Entry& entry : analysis.replay->path.entries)
        path += entry.time;
    QVERIFY(std::abs(path - (analysis.replay->isSound() ? analysis.classes.front().mean : 0)) < 1);
}

void adviceFitsTheRun(const Explanation& explanation) {
    for (const Finding& finding : allOf(explanation)) {
        const QString advice = finding.advice.join(' ');
        const QString withoutFlags = QString(advice).remove("`--python-sampling");
        QVERIFY2(!explanation.analysis.run->traits.isTraining() ||
                     !withoutFlags.contains(QRegularExpression("KV cache|sampl|decode")),
                 qPrintable(advice));
        QVERIFY2(finding.cost.kind != StepClass::Prefill ||
                     !advice.contains(QRegularExpression("batch size|larger batch")),
                 qPrintable(advice));
    }
}

} // namespace

class TestConsistency : public QObject {
    Q_OBJECT
private slots:
    void theReportAgreesWithItself_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : allFixtures())
            QTest::newRow(qPrintable(name)) << name;
    }
    void theReportAgreesWithItself() {
        QFETCH(QString, name);
        const RunPtr run = openFixture(name);
        for (const WindowChoice& window : windowsOf(run)) {
            const ExplanationPtr explanation = explain(run, window);
            noPartExceedsItsStep(*explanation);
            nothingNamedIsRuledOut(*explanation);
            oneLossHasOneFigure(*explanation);
            predictionsAgreeWithTheirEdits(*explanation);
            adviceFitsTheRun(*explanation);
        }
    }

    void whatMadeOneRankLateIsNotRuledOutByTheMean() {
        QVERIFY(!explainFixture("late_rank")->ruledOut.contains("host work"));
        QVERIFY(explainFixture("late_rank_ok")->ruledOut.contains("host work"));
    }

    void aSpanCountsThePartsOfEventsThatBeganBeforeIt() {
        ExportBuilder builder;
        Worker& late = builder.worker(10, 0);
        Worker& waiting = builder.worker(11, 1);
        late.launch("gemm", kMillisecond);
        late.range("schedule", {kMillisecond, 60 * kMillisecond});
        late.host = 60 * kMillisecond;
        const Span call = late.launch("ncclDevKernel_AllReduce", kMillisecond);
        waiting.launch("ncclDevKernel_AllReduce", call.end - Worker::kLaunchTime);
        const RunPtr run = builder.open();
        const ExplanationPtr explanation = explain(run, choiceOf(run->trace, {10 * kMillisecond, 50 * kMillisecond}));
        QCOMPARE(findingsOf(*explanation), QStringList("straggler schedule"));
        QCOMPARE(explanation->analysis.comm.byOp().at(0).second.waiting, 40 * kMillisecond);
        const Tables tables = buildReportTables(explanation->analysis, {});
        for (const char* key : {"nvtx_ranges", "kernels", "hotspots_by_kernel"}) {
            const Table& table = tables.at(key);
            QCOMPARE(table.rows.at(0).cells[table.columnOf("total_time_ms")].number(), 40e6);
        }
    }

    void aClassRestrictsTheTablesToo() {
        const RunPtr run = openFixture("pooled");
        const Analysis analysis = analyse(run, {.kind = StepClass::Prefill});
        QCOMPARE(analysis.classes.size(), size_t(1));
        const Tables tables = buildReportTables(analysis, {});
        QCOMPARE(tables.at("steps").rows.size(), size_t(12));
        const Table& kernels = tables.at("kernels");
        QCOMPARE(kernels.rows.at(0).cells[kernels.columnOf("call_count")].number(), 12.0 * 8);
        QVERIFY(
            errorOf([&] { analyse(run, {.kind = StepClass::Mixed}); }).contains("Its classes are: decode, prefill."));
    }

    void aHotspotsTimeAStepIsOfTheMainClassAlone() {
        const Table hotspots = buildReportTables(analyse(openFixture("pooled"), {}), {}).at("hotspots_by_kernel");
        QVERIFY(std::abs(hotspots.rows.at(0).cells[hotspots.columnOf("step_ms")].number() - 2e6) < 2e4);
        QCOMPARE(hotspots.columns[hotspots.columnOf("step_ms")].title, "Per decode step");
    }

    void gpusThatShareADeviceNumberIdleApart() {
        ExportBuilder builder;
        for (const int gpu : {0, 1}) {
            Worker& w = builder.worker(10 + gpu, 0, gpu);
            w.kernel("gemm", Span{0, 100}.shifted(gpu * 100));
            w.kernel("gemm", Span{200, 300}.shifted(gpu * 100));
        }
        const Table idle = buildReportTables(analyse(builder.open(), {}), {}).at("gpu_idle");
        QCOMPARE(idle.rows.size(), size_t(2));
        QCOMPARE(idle.rows[1].cells[idle.columnOf("idle_ms")].number(), 100.0);
    }
};

QTEST_GUILESS_MAIN(TestConsistency)
#include "test_consistency.moc"
