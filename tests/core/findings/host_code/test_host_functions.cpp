// Which function is blamed, and what mending it wins.

#include "core/tables/catalog.h"
#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/sampled_loop.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr int kSteps = SampledLoop::kSteps;

/// A step of 2 ms from where the loop's own rank is.
void meetInAllReduce(SampledLoop& loop, Worker& other) {
    const Nanos end = loop.worker.host + 2 * kMs - kMicrosecond;
    loop.sample(SampledLoop::kMain, {loop.worker.host, end}, "main > step:20");
    for (Worker* rank : {&loop.worker, &other}) {
        rank->push("step");
        rank->launch("gemm", kMs);
        rank->launch("ncclDevKernel_AllReduce", end - rank->gpu);
        rank->sync();
        rank->pop();
    }
}

} // namespace

class TestHostFunctions : public QObject {
    Q_OBJECT

private slots:
    void eachFunctionGetsItsOwnTime() {
        const ExplanationPtr explanation =
            explainLoopIn({"detokenize:66", "detokenize:66", "detokenize:65", "schedule:72"});
        QCOMPARE(findingsOf(*explanation), QStringList({"host_bound detokenize", "host_bound schedule"}));
        const Finding& first = explanation->findings[0];
        QCOMPARE(first.recoverable, 3.0 * kMs * kSteps);
        QCOMPARE(explanation->findings[1].recoverable, 1.0 * kMs * kSteps);
        QCOMPARE(first.title, "The GPU waits for `detokenize` (`app.py:66`)");
        QVERIFY_SAYS(first, "60 Python samples");
        QVERIFY_SAYS(first, "called from `step` (`app.py:30`)");
        QCOMPARE(textOf(first.fix.edits), "remove:detokenize");

        const Analysis& analysis = explanation->analysis;
        const double before = microsAfter(analysis, "none");
        const double each = 1000.0 * kSteps / (kSteps + 1);
        QVERIFY_NEAR(before - microsAfter(analysis, "remove:detokenize"), 3 * each, 1);
        QVERIFY_NEAR(before - microsAfter(analysis, "remove:detokenize,remove:schedule@job/app.py"), 4 * each, 1);
        QVERIFY_NEAR(before - microsAfter(analysis, "scale:host:detokenize=0.5"), 1.5 * each, 1);
        QVERIFY(errorOf([&] {
                    requireRanges(*analysis.run, parseEdits("remove:detokenise"));
                }).contains(QRegularExpression("no range or function.*`detokenize`")));
    }

    void whichFrameIsBlamed_data() {
        QTest::addColumn<QStringList>("stacks");
        QTest::addColumn<QString>("subjects");
        const QString dumps = inPython("dumps", "json/encoder.py");
        const QString encode = inLibrary("encode", "msgspec/json.py");
        QTest::newRow("the deepest that holds most")
            << QStringList{"post > a > b", "post > a > b", "post > a > b"} << "b";
        QTest::newRow("the parent of equals") << QStringList{"post > a", "post > b", "post > c"} << "post";
        QTest::newRow("then the parent's own code") << QStringList{"post > a", "post > a", "post"} << "a,post";
        QTest::newRow("the user's over Python's") << QStringList{"log > " + dumps} << "log";
        QTest::newRow("the user's over a library's") << QStringList{"log > " + encode} << "log";
        QTest::newRow("a library's over the loop") << QStringList{encode} << "encode";
        QTest::newRow("a library's over a lambda") << QStringList{"<lambda> > " + encode} << "encode";
        QTest::newRow("a library's with many callers")
            << QStringList{"a > " + encode, "b > " + encode, "c > " + encode} << "encode";
        QTest::newRow("the loop's own code") << QStringList{"", dumps} << "step";
        QTest::newRow("no comprehension") << QStringList{"log > <listcomp>"} << "log";
        QTest::newRow("recursion counts once") << QStringList{"walk > walk > walk", "a", "a"} << "a,walk";
    }
    void whichFrameIsBlamed() {
        QFETCH(QStringList, stacks);
        QFETCH(QString, subjects);
        QCOMPARE(findingsOf(*explainLoopIn(stacks)).join(',').remove("host_bound "), subjects);
    }

    void theLoopsOwnCodeIsMendedWithoutItsCallees() {
        const ExplanationPtr explanation = explainLoopIn({"", "", "other"});
        const Finding& own = explanation->findings[0];
        QCOMPARE(own.title, "The GPU waits for code in `step` (`app.py:30`)");
        QCOMPARE(textOf(own.fix.edits), "scale:work:step@app.py=0");
        QVERIFY_NEAR(own.fix.before - own.fix.step.value_or(0), own.cost.lost, 1000);
    }

    void knownWorkGetsItsAdvice_data() {
        QTest::addColumn<QString>("frame");
        QTest::addColumn<QString>("advice");
        QTest::newRow("compiling") << inLibrary("_compile", "torch/_dynamo/convert_frame.py") << "TORCH_LOGS";
        QTest::newRow("tokenizing") << inLibrary("decode", "transformers/tokenization_utils_base.py")
                                    << "Tokenize ahead";
        QTest::newRow("loading") << inLibrary("__next__", "torch/utils/data/dataloader.py") << "loader workers";
        QTest::newRow("compiled code only runs")
            << inLibrary("_fn", "torch/_dynamo/eval_frame.py") + " > " + inLibrary("run", "triton/runtime/jit.py")
            << "Launch the next step";
        QTest::newRow("a database is no input") << "update_database"
                                                << "Launch the next step";
        QTest::newRow("a user's poll is no sleep") << "poll"
                                                   << "Launch the next step";
        QTest::newRow("metadata is no data") << "build_metadata"
                                             << "Launch the next step";
        QTest::newRow("logits are no log") << "process_logits"
                                           << "Launch the next step";
    }
    void knownWorkGetsItsAdvice() {
        QFETCH(QString, frame);
        QFETCH(QString, advice);
        const ExplanationPtr explanation = explainLoopIn({frame});
        QVERIFY_SAYS(explanation->findings[0], advice);
    }

    void aRangeNamesTheFunctionsInsideIt() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            loop.worker.push("post");
            loop.work(3 * kMs, "main > step:30 > a:5");
            loop.work(kMs, "main > step:31 > b:6");
            loop.worker.pop();
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound post"));
        QVERIFY_SAYS(explanation->findings[0],
                     "By 80 Python samples, the host spends 75% in `a` (`app.py:5`) and 25% in `b` (`app.py:6`).");
    }

    void workBehindTheGpuIsNotBlamed() {
        SampledLoop loop;
        for (int step = 0; step < kSteps; ++step) {
            loop.worker.push("step");
            loop.worker.launch("gemm", 9 * kMs - Worker::kLaunchTime - kMicrosecond);
            loop.work(8 * kMs - Worker::kLaunchTime, "main > step:25 > hidden");
            loop.sample(SampledLoop::kMain, {loop.worker.host, loop.worker.gpu}, "main > step:26");
            loop.worker.sync();
            loop.worker.pop();
            loop.work(kMs, "main > step:30 > exposed");
        }
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(firstOfKind(*explanation, "host_bound").subject, "exposed");
        const TableInput input(explanation->analysis, {}, TableScope::Capture);
        const Table table = tableSpec("host_functions").build(input);
        QStringList rows;
        for (const TableRow& row : table.rows) {
            QStringList cells;
            for (const char* key : {"function", "self_samples", "total_samples", "idle_ms"})
                cells << displayText(row.cells[table.columnOf(key)], table.columns[table.columnOf(key)].unit);
            rows << cells.join(' ');
        }
        // 19 gaps, each with the launch that ends it.
        QCOMPARE(rows, QStringList(
                           {"exposed 20 20 19.1 ms", "step 20 200 19.1 ms", "main 0 200 19.1 ms", "hidden 160 160 0"}));
    }

    void nativeSamples_data() {
        QTest::addColumn<QStringList>("stacks");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("words");
        const QString python = "@/usr/bin/python3.12";
        QTest::newRow("a program's own")
            << QStringList{"main@/opt/app > step@/opt/app > app::sample(int, float*)@/opt/app > 0x7f@/lib/libc.so.6"}
            << "host_bound app::sample"
            << "20 CPU samples";
        QTest::newRow("the interpreter") << QStringList{"_PyEval_EvalFrameDefault" + python} << "host_bound"
                                         << "--python-sampling=true";
        QTest::newRow("its collector, in broken stacks")
            << QStringList{"gc_collect_main" + python, "visit_decref" + python, "gc_collect_main" + python}
            << "host_bound gc_collect_main"
            << "gc.freeze()";
    }
    void nativeSamples() {
        QFETCH(QStringList, stacks);
        QFETCH(QString, finding);
        QFETCH(QString, words);
        SampledLoop loop(CodeLanguage::Native);
        loop.repeat(kSteps, [&](int) {
            for (const QString& stack : stacks)
                loop.work(kMs, stack);
        });
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation), QStringList(finding));
        QVERIFY_SAYS(explanation->findings[0], words);
        QVERIFY_NEAR(explanation->findings[0].fix.step.value_or(0), 2.0 * kMs, 10'000);
    }

    void timeOnSeveralLinesSaysSo() {
        const ExplanationPtr explanation = explainLoopIn({"__init__:10", "__init__:200"});
        QVERIFY_SAYS(explanation->findings[0], "The busiest are 10 (50%) and 200 (50%).");
    }

    void aLateRankNamesItsFunction() {
        SampledLoop loop;
        Worker& other = loop.builder.worker(20, 1);
        for (int step = 0; step < kSteps; ++step) {
            loop.work(4 * kMs, "main > step:30 > schedule:8");
            meetInAllReduce(loop, other);
        }
        const ExplanationPtr explanation = loop.explained();
        QCOMPARE(findingsOf(*explanation).front(), "straggler schedule");
        QVERIFY_SAYS(explanation->findings[0], "in `schedule` (`app.py:8`)");
    }

    void whatUnsampledRanksMayDoTooMakesNoneLate() {
        SampledLoop loop;
        Worker& other = loop.builder.worker(20, 1);
        for (int step = 0; step < kSteps; ++step) {
            other.work(6 * kMs);
            loop.work(6 * kMs, "main > step:29 > on_every_rank");
            loop.work(4 * kMs, "main > step:30 > schedule:8");
            meetInAllReduce(loop, other);
        }
        QCOMPARE(findingsOf(*loop.explained()).filter("straggler"), QStringList("straggler"));
    }

    void realCaptures_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("words");
        QTest::newRow("two") << "two"
                             << "host_bound detokenize"
                             << "`host_workloads.py:25`";
        QTest::newRow("worker") << "worker"
                                << "host_bound schedule"
                                << "sleeps until it is done";
        QTest::newRow("tokenizer") << "tokenizer"
                                   << "host_bound __call__"
                                   << "tokenizing in";
        QTest::newRow("loader") << "loader_workers"
                                << "host_bound __next__"
                                << "loader workers";
        QTest::newRow("sync") << "sync"
                              << "sync_stall check_finite"
                              << "`host_workloads.py:44`";
        QTest::newRow("sync, by frames") << "sync.json"
                                         << "sync_stall check_finite"
                                         << "goes back to `check_finite`";
    }
    void realCaptures() {
        QFETCH(QString, name);
        QFETCH(QString, finding);
        QFETCH(QString, words);
        const ExplanationPtr explanation = explainFixture("host_code/" + name);
        const Finding& found = firstOfKind(*explanation, finding.section(' ', 0, 0).toStdString());
        QCOMPARE(found.subject, finding.section(' ', 1));
        QVERIFY_SAYS(found, words);
        QVERIFY(!findingsOf(*explanation).join(' ').contains(QRegularExpression("heartbeat|gil")));
    }

    void removingAFunctionPredictsTheTwinWithoutIt() {
        const double twin = explainFixture("host_code/one")->analysis.classes.front().mean / kMicrosecond;
        QVERIFY_NEAR(microsAfter(explainFixture("host_code/two")->analysis, "remove:detokenize"), twin, twin / 20);
    }

    void framesTakeAFunctionsKernelsAndWaitsWithIt() {
        const ExplanationPtr explanation = explainFixture("host_code/sync.json");
        const Analysis& analysis = explanation->analysis;
        QVERIFY(microsAfter(analysis, "nosync:check_finite") < microsAfter(analysis, "none"));
        QVERIFY(microsAfter(analysis, "remove:check_finite") < microsAfter(analysis, "nosync:check_finite"));
    }
};

QTEST_GUILESS_MAIN(TestHostFunctions)
#include "test_host_functions.moc"
