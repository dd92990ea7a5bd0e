// Real traces of PyTorch's profiler, from an H100.

#include "core/analysis/operators/operator_stats.h"
#include "core/compare/comparison.h"
#include "core/import/byte_stream.h"
#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/report_bytes.h"

#include <QDir>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr const char* kTraining = "train_loader.pt.trace.json.gz";

ExplanationPtr explainCapture(const QString& name) {
    return explainFixture("pytorch/" + name + ".pt.trace.json");
}

} // namespace

class TestPytorchCaptures : public QObject {
    Q_OBJECT
private slots:
    void operatorsEqualPytorchsOwnAverages() {
        const RunPtr run = openFixture(kTraining);
        const QByteArrayList theirs = readFile(fixture("pytorch/train_loader.key_averages.tsv")).split('\n');
        const std::vector<OperatorStats> ours = operatorStats(run->trace, {kAllTime}, false);
        QCOMPARE(ours.size(), 124U);
        for (const OperatorStats& stats : ours) {
            const QByteArray name(stats.call.name.data(), qsizetype(stats.call.name.size()));
            const auto line =
                std::find_if(theirs.begin(), theirs.end(), [&](auto& one) { return one.startsWith(name + '\t'); });
            QVERIFY2(line != theirs.end(), name.constData());
            const QByteArrayList figures = line->split('\t');
            QCOMPARE(stats.calls, figures[1].toLongLong());
            QCOMPARE(stats.selfGpu, figures[2].toLongLong());
            QCOMPARE(stats.gpu, figures[3].toLongLong());
            if (figures[4] != "0")
                QCOMPARE(stats.work.value_or(OperatorWork()).flops, figures[4].toDouble());
        }
    }

    void aPlantedFaultIsFoundAndItsFixPredicted() {
        // Its loader sleeps 4 ms for each of 8 samples.
        const ExplanationPtr training = explainFixture(kTraining);
        QVERIFY(findingsOf(*training).front().startsWith("host_bound enumerate(DataLoader)"));
        QVERIFY_NEAR(training->findings.front().cost.lost, 32e6, 2e6);
        QCOMPARE(training->analysis.model.value_or(Model()).depth, 4);

        const ExplanationPtr serial = explainCapture("serial_kv8k");
        QCOMPARE(findingsOf(*serial).front(), "host_bound detokenize");
        QVERIFY_NEAR(microsAfter(serial->analysis, "remove:detokenize"), 6'240 - 2'500, 100);

        const ExplanationPtr late = explainFixture("pytorch/straggler");
        QCOMPARE(findingsOf(*late).front(), "straggler schedule");
        QCOMPARE(late->findings.front().rank, RankId(1));
        QCOMPARE(late->analysis.trace().files[1].clockShift, 0);
    }

    void aRankThatIsCutShortLeavesTheStragglerAStraggler() {
        const QString whole = fixture("pytorch/straggler/straggler-rank-0.pt.trace.json");
        const QByteArray text = readFile(fixture("pytorch/straggler/straggler-rank-1.pt.trace.json"));
        for (const qsizetype percent : {70, 85}) {
            Progress progress;
            const RunPtr run =
                openRun({whole, scratchFile("cut.json", text.left(text.size() * percent / 100))}, {}, progress);
            QCOMPARE(findingsOf(*explain(run, {})).value(0), "straggler schedule");
        }
    }

    void aCutThatTakesOnlySomeBackwardPassesTakesTheirSteps() {
        QByteArray text(64 << 20, Qt::Uninitialized);
        text.resize(qsizetype(ByteStream(fixture(kTraining), {}).read(text.data(), size_t(text.size()))));
        const auto cutAt = [&](int percent) {
            return openPath(scratchFile("cut.json", text.left(text.size() * percent / 100)));
        };
        // Here the file has five forward passes, and no backward one.
        const ExplanationPtr none = explain(cutAt(88), {});
        QVERIFY(none->verdict.headline.contains("there is no verdict"));
        QVERIFY(explain(cutAt(79), {})->verdict.context.contains("Much of the trace is missing"));
        const RunPtr some = cutAt(97);
        QCOMPARE(some->steps.list.size(), 4U);
        for (const Step& step : some->steps.list)
            QCOMPARE(step.kernels, 554);
    }

    void kernelsThatWereSkippedAreNoLaunchTime() {
        QByteArray text = readFile(fixture("pytorch/prefill.pt.trace.json"));
        text.replace("\"name\": \"nvjet", "\"name\": \"a\"b\"");
        const ExplanationPtr damaged = explain(openPath(scratchFile("t.json", text)), {});
        QVERIFY2(damaged->verdict.headline.contains("does not show why"), qPrintable(damaged->verdict.headline));
    }

    void withoutLabelsTheOperatorIsNamed() {
        const auto evidenceOf = [](const char* name) {
            return textsOf(explainCapture(name)->findings.at(0).evidence).join(' ');
        };
        QVERIFY(evidenceOf("sync_unlabelled").contains("follows calls by `aten::item`"));
        const QString sorting = evidenceOf("cpu_op_unlabelled");
        QVERIFY(sorting.contains("is host time in `aten::sort`") && !sorting.contains("waiting for requests"));
    }

    void aHeadThatRunsAsABatchReadsItsWeightOnce() {
        const Model model = explainCapture("prefill")->analysis.model.value_or(Model());
        QCOMPARE(model.limits.problem, QString());
        QVERIFY(reportBytes(openFixture("pytorch/prefill.pt.trace.json")).contains("follow from the sizes"));
    }

    void cyclesAreListedAndEachHasItsCollectivesWithSizesAndGroups() {
        const QStringList lines = errorOf([] { openFixture("pytorch/cycles"); }).split('\n');
        QVERIFY(lines.size() == 3 && lines[0].contains("2 runs or profiling cycles"));
        const QFileInfoList files = QDir(fixture("pytorch/cycles")).entryInfoList({"*.1798520774881*"});
        QVERIFY(lines[2].contains(files.at(0).fileName()) && lines[2].contains(files.at(1).fileName()));
        Progress progress;
        const RunPtr run = openRun({files[0].filePath(), files[1].filePath()}, {}, progress);
        const CommCalls& calls = run->collectives.calls[1];
        QStringList found;
        for (const CommCall& call : std::span(calls.list).first(6))
            found << fill("%1 %2 in %3", commOpKey(call.kind), QString::number(call.bytes),
                          run->trace.names.text(calls.groups[call.communicator].name));
        QCOMPARE(found, QStringList({"allreduce 4000 in 0: [0, 1]", "allgather 131072 in 1: [0, 1]",
                                     "reducescatter 131072 in 1: [0, 1]", "alltoall 131072 in 0: [0, 1]",
                                     "broadcast 131072 in 0: [0, 1]", "sendrecv 131072 in 0: [0, 1]"}));
        // The two share a GPU, so their calls end 2 ms apart though their clocks agree.
        QCOMPARE(run->trace.files[1].clockShift, 0);
        // All but the sends, which had ended before their receives began.
        QCOMPARE(run->collectives.matched.size(), 25U);
    }

    void adviceNeverNamesTheOtherProfiler() {
        for (const char* name : {kTraining, "pytorch/straggler", "pytorch/cpu_op_unlabelled.pt.trace.json"}) {
            // Scripts know a report by its title.
            const QString report = reportBytes(openFixture(name)).replace("Nsight Systems LLM Hotspot Report", "");
            const auto foreign =
                QRegularExpression("--trace|--cuda|--gpu-metrics|NVTX|nsys |nsys-llm-capture|Nsight Systems")
                    .match(report);
            QVERIFY2(!foreign.hasMatch(), qPrintable(report.mid(foreign.capturedStart() - 40, 100)));
        }
    }

    void aComparisonWarnsWhereTheProfilersCostsDiffer() {
        const auto warns = [](const ExplanationPtr& a, const ExplanationPtr& b) {
            return compare(a, b)->warnings.join(' ').contains("The profilers' costs differ");
        };
        const ExplanationPtr plain = explainCapture("sync_unlabelled");
        QVERIFY(warns(explainFixture("tp1_host"), plain));
        QVERIFY(warns(explainCapture("prefill"), plain));
        QVERIFY(!warns(explainCapture("cpu_op_unlabelled"), plain));
    }
};

QTEST_GUILESS_MAIN(TestPytorchCaptures)
#include "test_pytorch_captures.moc"
