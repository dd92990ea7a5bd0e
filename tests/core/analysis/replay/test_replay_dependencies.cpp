// What waits for what. A launch takes 5 µs and a synchronization returns after 1 µs, so each answer is a sum.

#include "tests/support/parallel_model.h"
#include "tests/support/pipeline_model.h"
#include "tests/support/predictions.h"
#include "tests/support/stream_model.h"

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr int kSteps = 40;
constexpr const char* kAttention = "flash_fwd_kernel";

void forEachStep(Worker& w, const std::function<void()>& body, int steps = kSteps) {
    for (int step = 0; step < steps; ++step) {
        w.push("decode_step");
        body();
        w.pop();
    }
}

/// The first step has no gap before it, and is left out.
Analysis analysisOf(ExportBuilder& builder) {
    const RunPtr run = builder.open();
    return analyse(run, choiceOf(run->trace, {run->steps.list.at(1).span.start, run->steps.list.back().span.end}));
}

/// 5 ms of attention hide 3 ms of `detokenize`, since each step fetches the result of the one before.
void runHidden(StreamModel& model) {
    StreamModel::Event previous;
    forEachStep(model.w, [&] {
        model.launch(kAttention, 5 * kMillisecond);
        model.await(std::exchange(previous, model.record()));
        model.work("detokenize", 3 * kMillisecond);
    });
}

} // namespace

class TestReplayDependencies : public QObject {
    Q_OBJECT

private slots:
    void hiddenHostWorkComesOutWhenTheKernelShrinks_data() {
        QTest::addColumn<bool>("hasRows");
        QTest::newRow("with the events' rows") << true;
        QTest::newRow("without") << false;
    }
    void hiddenHostWorkComesOutWhenTheKernelShrinks() {
        QFETCH(bool, hasRows);
        ExportBuilder builder;
        StreamModel model(builder, hasRows);
        runHidden(model);
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "remove:detokenize"), 5000, 1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:attention=0.1"), 3000 + 5 + 1 + 1, 1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:host:detokenize=2"), 6007, 1);
        QCOMPARE(predictionOf(analysis, "scale:attention=0.1").limitingRange, "detokenize");
        QVERIFY_NEAR(microsOnPath(analysis, Part::Attention), 5000, 1);
    }

    void aStreamWaitsForItsEventThoughItNeverHadTo_data() { hiddenHostWorkComesOutWhenTheKernelShrinks_data(); }
    void aStreamWaitsForItsEventThoughItNeverHadTo() {
        QFETCH(bool, hasRows);
        ExportBuilder builder;
        StreamModel model(builder, hasRows);
        forEachStep(model.w, [&] {
            model.copy(2 * kMillisecond, 9);
            const StreamModel::Event copied = model.record(9);
            model.launch(kAttention, 5 * kMillisecond);
            model.makeWait(Worker::kDefaultStream, copied);
            model.launch("gemm", kMillisecond);
            model.await(model.record());
        });
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "scale:copy=0"), 6012, 1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:attention=0.1"), 1 + 5 + 2000 + 1000, 5);
        QCOMPARE(microsOnPath(analysis, Part::Copy), 0.0);
    }

    void aLoopThatPollsIsAWait() {
        ExportBuilder builder;
        StreamModel model(builder);
        forEachStep(
            model.w,
            [&] {
                model.launch(kAttention, 2 * kMillisecond);
                model.poll(model.record());
            },
            10);
        QVERIFY_NEAR(microsAfter(analysisOf(builder), "scale:attention=0.5"), 1005, 5);
    }

    void aLaunchIntoAFullQueueIsAWait() {
        constexpr size_t kQueue = 100;
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        std::vector<Nanos> ends;
        forEachStep(w, [&] {
            for (int i = 0; i < 30; ++i) {
                w.work(15 * kMicrosecond);
                const Span call = {w.host, std::max(w.host, ends.size() < kQueue ? 0 : ends[ends.size() - kQueue]) +
                                               Worker::kLaunchTime};
                w.host = call.end;
                ends.push_back(std::max(w.host, ends.empty() ? 0 : ends.back()) + 200 * kMicrosecond);
                w.kernel("gemm", {ends.back() - 200 * kMicrosecond, ends.back()}, Worker::kDefaultStream,
                         w.call("cudaLaunchKernel", call));
            }
        });
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "scale:gemm=0.5"), 3000, 10);
        // A launch that was blocked is given 10 µs.
        QVERIFY_NEAR(microsAfter(analysis, "scale:gemm=0"), 30 * (15 + 10), 30);
    }

    void aHostThatWasFarAheadStillLimitsAFasterGpu() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        const auto step = [&] {
            for (int i = 0; i < 100; ++i) {
                w.work(15 * kMicrosecond);
                w.launch("gemm", 100 * kMicrosecond);
            }
        };
        // Too many to replay them all, so that a stretch begins with the host's lead.
        forEachStep(w, step, 200);
        const Prediction faster = predictionOf(analysisOf(builder), "scale:gemm=0.1");
        QVERIFY_NEAR(faster.step.value_or(0), 2 * kMillisecond, 10 * kMicrosecond);
        QCOMPARE(faster.limit, Part::Launch);
    }

    void theMainThreadWaitsForAutogradsThread() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        const auto launchTen = [&](const QString& name) {
            for (int i = 0; i < 10; ++i) {
                w.work(95 * kMicrosecond);
                w.launch(name, 10 * kMicrosecond);
            }
        };
        forEachStep(w, [&] {
            w.push("next_batch");
            w.work(4 * kMillisecond);
            w.pop();
            launchTen("gemm");
            w.push("backward");
            w.onThread(11);
            launchTen("softmax_warp_backward");
            w.onThread(10).pop();
            launchTen("multi_tensor_apply_kernel<FusedAdamMathFunctor>");
        });
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "remove:next_batch"), 3000, 1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:host:backward=0.5"), 6500, 1);
    }

    void aWorkerThatTheMainThreadWaitsForIsOnThePath_data() {
        QTest::addColumn<bool>("waits");
        QTest::newRow("it waits") << true;
        QTest::newRow("it does work of its own meanwhile") << false;
    }
    void aWorkerThatTheMainThreadWaitsForIsOnThePath() {
        QFETCH(bool, waits);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        forEachStep(w, [&] {
            w.launch("gemm", kMillisecond);
            w.sync();
            w.onThread(11).range("detokenize", {w.host, w.host + 3 * kMillisecond});
            w.onThread(10).work(3 * kMillisecond);
            if (!waits)
                w.range("schedule", {w.host - 3 * kMillisecond, w.host});
        });
        QVERIFY_NEAR(microsAfter(analysisOf(builder), "remove:detokenize"), waits ? 1006 : 4006, 1);
    }

    void aRangeIsAWaitWhereItsEndFollowsAnotherThread_data() {
        QTest::addColumn<QString>("range");
        QTest::addColumn<int>("variation");
        QTest::addColumn<bool>("waits");
        QTest::newRow("named so") << "queue_wait" << 0 << true;
        QTest::newRow("may be one by its name") << "next_batch" << 0 << true;
        QTest::newRow("varies with the other") << "stage_input" << 500 << true;
        QTest::newRow("merely ends at that time") << "stage_input" << 0 << false;
    }
    void aRangeIsAWaitWhereItsEndFollowsAnotherThread() {
        QFETCH(QString, range);
        QFETCH(int, variation);
        QFETCH(bool, waits);
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        int step = 0;
        forEachStep(w, [&] {
            const Nanos decoding = 3 * kMillisecond + (++step % 3 - 1) * variation * kMicrosecond;
            w.onThread(11).range("tokenize", {w.host, w.host + decoding});
            w.onThread(10).push(range);
            w.work(decoding + 30 * kMicrosecond);
            w.pop();
            w.launch("gemm", kMillisecond);
            w.sync();
        });
        const ExplanationPtr explanation = explain(builder.open(), {});
        QVERIFY_NEAR(microsAfter(explanation->analysis, "remove:tokenize"), waits ? 1036 : 4036, 20);
        const Prediction& fix = explanation->findings.at(0).fix;
        QCOMPARE(textOf(fix.edits), "remove:" + range + (waits ? ",remove:tokenize" : ""));
        QVERIFY_NEAR(fix.step.value_or(0), 1006 * kMicrosecond, 5 * kMicrosecond);
    }

    void aThreadThatIsAlwaysBusyWakesNobody() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        forEachStep(w, [&] {
            w.work(3 * kMillisecond);
            w.launch("gemm", kMillisecond);
            w.sync();
        });
        for (Nanos time = 0; time < w.host; time += 430 * kMicrosecond)
            w.onThread(11).range("metrics", {time, time + 300 * kMicrosecond});
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "remove:metrics"), 4006, 1);
        QVERIFY(predictionOf(analysis, "scale:unlabelled=0").assumptions.join(' ').contains("Another thread spends"));
    }

    void onlyAnEditOfItsOwnRangeSettlesTheDoubtAboutAThread() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        forEachStep(w, [&] {
            w.push("detokenize");
            w.work(3 * kMillisecond);
            w.pop();
            w.launch("gemm", kMillisecond);
            w.sync();
        });
        for (Nanos time = 0; time < w.host; time += 430 * kMicrosecond)
            w.onThread(11).range("tokenize", {time, time + 300 * kMicrosecond});
        const Analysis analysis = analysisOf(builder);
        const auto doubts = [&](const char* edits) {
            return predictionOf(analysis, edits).assumptions.join(' ').contains("Another thread spends");
        };
        QVERIFY(doubts("remove:detokenize"));
        QVERIFY(!doubts("remove:detokenize,scale:host:tokenize=0"));
    }

    void aSchedulerInAnotherProcessCanRunAhead() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        Worker& engine = builder.worker(11);
        for (int step = 0; step < kSteps; ++step) {
            engine.range("schedule", {w.host + 10 * kMicrosecond, w.host + 2 * kMillisecond});
            w.work(2020 * kMicrosecond);
            w.push("decode_step");
            for (int i = 0; i < 100; ++i) {
                w.work(25 * kMicrosecond);
                w.launch("gemm", 10 * kMicrosecond);
            }
            w.sync();
            w.pop();
        }
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "remove:schedule"), 3000 + 11 + 30, 15);
        QVERIFY_NEAR(microsAfter(analysis, "overlap"), 3000 + 1 + 20, 15);
    }

    void aRankThatNeverSynchronizesFollowsTheOneThatDoes() {
        ExportBuilder builder;
        Worker& driver = builder.worker(10, 0);
        Worker& follower = builder.worker(11, 1);
        for (int step = 0; step < kSteps; ++step) {
            for (Worker* w : {&driver, &follower}) {
                w->push("decode_step");
                w->launch("gemm", 4 * kMillisecond);
                w->launch(ParallelModel::kAllReduce, 20 * kMicrosecond);
                w->launch("argmax", 80 * kMicrosecond);
                w->pop();
            }
            driver.sync();
            follower.host = driver.host += 200 * kMicrosecond;
        }
        QVERIFY_NEAR(microsAfter(analysisOf(builder), "scale:gemm=0.25"), 1000 + 20 + 80 + 1 + 200 + 5, 2);
    }

    void aCollectivesWaitingIsMadeAnew() {
        ExportBuilder builder;
        ParallelModel model = {{&builder.worker(10, 0), &builder.worker(11, 1)}};
        model.scheduleTime = [](size_t rank) { return rank == 1 ? 3 * kMillisecond : 0; };
        model.run(kSteps);
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "remove:schedule"), 4 * 520 + 6, 1);
        QVERIFY_NEAR(microsAfter(analysis, "scale:comm=0"), 3000 + 4 * 500 + 6, 1);
        const CriticalPath::Entry& longest = analysis.replay->path.entries.at(0);
        QCOMPARE(analysis.run->traits.families().text(longest.family), "schedule");
        QVERIFY(longest.rank == RankId(1));
        QCOMPARE(microsOnPath(analysis, Part::CommWait), 0.0);
    }

    void unevenRanksAreEvenedOutOrBroughtOnTime() {
        ExportBuilder builder;
        ParallelModel model = {{&builder.worker(10, 0), &builder.worker(11, 1)}};
        model.gemmTime = [](size_t rank, int layer) { return (size_t(layer % 2) == rank ? 700 : 300) * kMicrosecond; };
        model.run(kSteps);
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "balance"), 4 * 520 + 6, 1);
        QVERIFY_NEAR(microsAfter(analysis, "punctual"), 4 * 320 + 6, 1);
    }

    void aFullPipelineGoesAtThePaceOfOneStage() {
        ExportBuilder builder;
        PipelineModel model = {{{&builder.worker(10, 0)}, {&builder.worker(11, 1)}}, PipelineModel::Ring};
        model.run(20);
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "none"), 4000, 150);
        QVERIFY_NEAR(microsAfter(analysis, "fill"), 2000, 150);
    }

    void aRareStallOfALongCaptureIsInTheSample() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        int step = 0;
        forEachStep(
            w,
            [&] {
                if (++step == 7) {
                    w.push("gc");
                    w.work(299 * kMillisecond);
                    w.pop();
                }
                for (int i = 0; i < 100; ++i)
                    w.launch("gemm", 10 * kMicrosecond);
                w.sync();
            },
            300);
        const Analysis analysis = analysisOf(builder);
        QVERIFY_NEAR(microsAfter(analysis, "none"), 2006, 1);
        QVERIFY_NEAR(microsAfter(analysis, "remove:gc"), 1006, 1);
        size_t replayed = 0;
        for (const StepStretch stretch : analysis.replay->sample.stretches)
            replayed += stretch.size();
        QVERIFY(replayed < 150);
    }

    void whatCannotBeReplayedGetsItsReason_data() {
        QTest::addColumn<QString>("damage");
        QTest::addColumn<QString>("reason");
        QTest::newRow("no launches") << "DELETE FROM CUPTI_ACTIVITY_KIND_RUNTIME"
                                     << "no launch";
        QTest::newRow("a rank is missing") << "DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL WHERE deviceId = 1"
                                           << "partners";
        QTest::newRow("the GPU's clock is early")
            << "UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET start = start - 900000, end = end - 900000"
            << "clocks";
        QTest::newRow("the GPU's clock is late")
            << "UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET start = start + 1200000, end = end + 1200000"
            << "does not show";
    }
    void whatCannotBeReplayedGetsItsReason() {
        QFETCH(QString, damage);
        QFETCH(QString, reason);
        ExportBuilder builder;
        ParallelModel model = {{&builder.worker(10, 0), &builder.worker(11, 1)}};
        model.scheduleTime = [](size_t) { return kMillisecond; };
        model.run(kSteps);
        builder.sql(damage);
        const ExplanationPtr explanation = explain(builder.open(), {});
        const Prediction prediction = predictionOf(explanation->analysis, "graphs");
        QVERIFY(!prediction.step);
        QVERIFY2(prediction.refusal.english().contains(reason), qPrintable(prediction.refusal.english()));
        QVERIFY(explanation->plan.empty());
        QVERIFY(!explanation->verdict.outlook.contains("to about"));
    }

    void twoRanksOfALargerGroupAreNotReplayed() {
        for (const int size : {2, 8}) {
            ExportBuilder builder;
            ParallelModel model = {.workers = {&builder.worker(10, 0), &builder.worker(11, 1)},
                                   .transfer = 200 * kMicrosecond,
                                   .payload = R"({"NCCL communicator ID": 7, "Message size [bytes]": 4096})"};
            for (int rank = 0; rank < 2; ++rank) {
                Worker& w = *model.workers[size_t(rank)];
                w.push("ncclCommInitRank",
                       QString(R"({"NCCL communicator ID": 7, "No. of ranks": %1, "Rank": %2})").arg(size).arg(rank));
                w.work(kMicrosecond);
                w.pop();
            }
            model.run(kSteps);
            const Prediction prediction = predictionOf(analyse(builder.open(), {}), "scale:comm=0.5");
            QCOMPARE(prediction.step.has_value(), size == 2);
            QCOMPARE(prediction.refusal.english().contains("partners"), size == 8);
        }
    }

    void aCaptureWithoutStepsIsNotReplayed() {
        ExportBuilder builder;
        builder.worker(10).launch("gemm", kMillisecond);
        QCOMPARE(predictionOf(analyse(builder.open(), {}), "none").refusal.english(), "There are no steps to replay.");
    }
};

QTEST_GUILESS_MAIN(TestReplayDependencies)
#include "test_replay_dependencies.moc"
