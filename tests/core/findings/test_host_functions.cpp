#include "core/analysis/host_code/call_tree.h"
#include "core/tables/catalog.h"
#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/sampled_loop.h"

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kMs = kMillisecond;
constexpr int kSteps = 20;
constexpr int kOther = 11;

QString inLibrary(const QString& function, const QString& file) {
    return function + "@/venv/lib/python3.12/site-packages/" + file;
}

QString inPython(const QString& function, const QString& file) {
    return function + "@/usr/lib/python3.12/" + file;
}

ExplanationPtr explained(SampledLoop& loop) {
    return explain(loop.builder.open(), {});
}

/// After each step the host is in each of these for a millisecond, beneath `main` and `step`.
ExplanationPtr explainLoopIn(const QStringList& stacks) {
    SampledLoop loop;
    loop.repeat(kSteps, [&](int) {
        for (const QString& stack : stacks)
            loop.work(kMs, "main > step:30" + (stack.isEmpty() ? stack : " > " + stack));
    });
    return explained(loop);
}

QString allOf(const Finding& finding) {
    return (QStringList{finding.title, finding.summary()} + textsOf(finding.evidence) + finding.advice).join(' ');
}

const Finding& firstOfKind(const Explanation& explanation, std::string_view kind) {
    for (const Finding& finding : explanation.findings) {
        if (finding.kind == kind)
            return finding;
    }
    qFatal("There is no %s.", kind.data());
}

} // namespace

#define QVERIFY_SAYS(finding, words) QVERIFY2(allOf(finding).contains(words), qPrintable(allOf(finding)))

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
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound post"));
        QVERIFY_SAYS(explanation->findings[0],
                     "By 80 Python samples, the host spends 75% in `a` (`app.py:5`) and 25% in `b` (`app.py:6`).");
    }

    void tooFewSamplesNameNothing() {
        SampledLoop loop;
        loop.repeat(3, [&](int) { loop.work(3 * kMs, "main > step:30 > detokenize"); });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound"));
        QVERIFY_SAYS(explanation->findings[0], "With 9 Python samples in that time, there are too few");
        QVERIFY(!allOf(explanation->findings[0]).contains("detokenize"));
    }

    void gapsShorterThanThePeriodShareTheirSamples() {
        SampledLoop loop;
        loop.period = 7 * kMs;
        loop.repeat(140, [&](int) { loop.work(kMs, "main > step:30 > schedule"); });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound schedule"));
        QVERIFY_NEAR(explanation->findings[0].recoverable.value_or(0), 140.0 * kMs, 1);
    }

    void samplesOfAPartOfTheCaptureExplainOnlyThat() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int step) { loop.work(4 * kMs, step < 4 ? "main > step:30 > a" : ""); });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList({"host_bound", "host_bound a"}));
        QCOMPARE(explanation->findings[1].recoverable, 4 * 4.0 * kMs);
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
        const ExplanationPtr explanation = explained(loop);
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

    void otherThreadsExplainNothingUnlessAwaited_data() {
        QTest::addColumn<QString>("meanwhile");
        QTest::addColumn<QString>("otherwise");
        QTest::addColumn<QString>("subject");
        const QString wait = "run > " + inPython("wait", "threading.py");
        QTest::newRow("a worker") << "run > collate" << wait << "collate";
        QTest::newRow("a worker that is sampled only at work") << "run > collate"
                                                               << ""
                                                               << "collate";
        QTest::newRow("asleep") << wait << wait << "fetch";
        QTest::newRow("in time.sleep") << "run > heartbeat"
                                       << "run > heartbeat"
                                       << "fetch";
        QTest::newRow("always busy") << "run > a"
                                     << "run > b"
                                     << "fetch";
    }
    void otherThreadsExplainNothingUnlessAwaited() {
        QFETCH(QString, meanwhile);
        QFETCH(QString, otherwise);
        QFETCH(QString, subject);
        SampledLoop loop;
        loop.repeat(kSteps, [&](int) {
            const Span span =
                loop.work(3 * kMs, "main > step:30 > fetch > " + inPython("wait", "threading.py"), "Blocking Wait");
            loop.sample(kOther, span, meanwhile);
            loop.sample(kOther, {span.end, span.end + SampledLoop::kGpuTime}, otherwise);
        });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList("host_bound " + subject));
        QVERIFY_SAYS(explanation->findings[0], subject == "fetch" ? "the thread is asleep" : "runs on thread 11");
        QVERIFY_NEAR(explanation->findings[0].fix.step.value_or(0), 2.0 * kMs, 10'000);
    }

    void aLongGapIsAPauseUnlessTheHostIsSeenAtWork_data() {
        QTest::addColumn<QStringList>("stacks");
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("finding");
        QTest::newRow("asleep") << QStringList{"idle > " + inPython("wait", "threading.py")} << "Blocking Wait"
                                << "";
        QTest::newRow("perhaps in time.sleep") << QStringList{"pace"} << "Running"
                                               << "";
        QTest::newRow("polling") << QStringList{"recv_requests > spin:1", "recv_requests > spin:2"} << "Running"
                                 << "";
        QTest::newRow("an idle loop") << QStringList{"check_memory", "pick_batch"} << "Running"
                                      << "";
        QTest::newRow("asking for work") << QStringList{"fetch_job:1", "fetch_job:2"} << "Running"
                                         << "";
        QTest::newRow("work on a request") << QStringList{"add_request > build:1", "add_request > build:2"} << "Running"
                                           << "slow_steps build";
        QTest::newRow("waiting for the compiler") << QStringList{inLibrary("compile", "triton/compiler/compiler.py") +
                                                                 " > " + inPython("_try_wait", "subprocess.py")}
                                                  << "Blocking Wait"
                                                  << "slow_steps compile";
        QTest::newRow("on many lines") << QStringList{"rebuild:1", "rebuild:2"} << "Running"
                                       << "slow_steps rebuild";
        QTest::newRow("uninterruptible") << QStringList{"tidy"} << "Uninterruptible"
                                         << "slow_steps tidy";
    }
    void aLongGapIsAPauseUnlessTheHostIsSeenAtWork() {
        QFETCH(QStringList, stacks);
        QFETCH(QString, state);
        QFETCH(QString, finding);
        SampledLoop loop;
        loop.repeat(kSteps, [&](int step) {
            for (int i = 0; step % 10 == 5 && i < 100; ++i)
                loop.work(kMs, "main > step:30 > " + stacks[i % stacks.size()], state);
        });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(explanation->analysis.run->steps.pauses.size(), finding.isEmpty() ? 2 : 0);
        QCOMPARE(findingsOf(*explanation).filter("slow_steps").join(','), finding);
    }

    void oneUninterruptibleStretchIsOneSample() {
        const ExplanationPtr explanation = explainFixture("host_code/collector");
        // After the fourth call of gc.collect() the sampler found the next step's audit hook.
        QCOMPARE(findingsOf(*explanation), QStringList({"slow_steps free_memory", "slow_steps"}));
        QVERIFY_SAYS(explanation->findings[1], "which may have nothing to do with it");
        QVERIFY_SAYS(explanation->findings[1], "gc.freeze()");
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
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList(finding));
        QVERIFY_SAYS(explanation->findings[0], words);
        QVERIFY_NEAR(explanation->findings[0].fix.step.value_or(0), 2.0 * kMs, 10'000);
    }

    void aThreadThatHardlyRunsIsNotBlamedForItsSleep() {
        SampledLoop loop(CodeLanguage::Native);
        loop.repeat(kSteps, [&](int) {
            loop.work(kMs, "main@/opt/app > step@/opt/app > prepare@/opt/app");
            loop.work(9 * kMs, {});
        });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList({"host_bound", "host_bound prepare"}));
        QCOMPARE(explanation->findings[1].recoverable, 1.0 * kMs * kSteps);
    }

    void theCpusSamplesClearTheVictimsOfACollection() {
        SampledLoop loop;
        loop.repeat(kSteps, [&](int step) {
            if (step % 5 != 2)
                return;
            const Span span =
                loop.work(30 * kMs, step < 10 ? "main > step:30 > a" : "main > step:31 > b", "Uninterruptible");
            loop.language = CodeLanguage::Native;
            loop.sample(SampledLoop::kMain, span, "gc_collect_main@/usr/bin/python3.12");
            loop.language = CodeLanguage::Python;
        });
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation), QStringList("slow_steps gc_collect_main"));
        QVERIFY_NEAR(explanation->findings[0].fix.step.value_or(0), 2.0 * kMs, 10'000);
    }

    void aSleepGoesToAnotherProcessWhoseWorkEndsIt_data() {
        QTest::addColumn<int>("workMs");
        QTest::addColumn<QString>("finding");
        QTest::newRow("it ends with the sleep") << 8 << "host_bound schedule";
        QTest::newRow("it ends well before") << 5 << "host_bound receive";
    }
    void aSleepGoesToAnotherProcessWhoseWorkEndsIt() {
        QFETCH(int, workMs);
        QFETCH(QString, finding);
        SampledLoop loop;
        const qint64 scheduler = loop.builder.worker(20).globalTid();
        loop.repeat(kSteps, [&](int) {
            const Span sleep = loop.work(8 * kMs, "main > step:30 > receive", "Blocking Wait");
            for (qint64 time = sleep.start + kMs / 2; time < sleep.start + workMs * kMs; time += kMs)
                loop.builder.insert("NVTX_EVENTS", "start, eventType, globalTid, domainId, jsonText",
                                    {time, 34, scheduler, 1, loop.payload("serve > schedule")});
        });
        QCOMPARE(findingsOf(*explained(loop)), QStringList(finding));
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
        const ExplanationPtr explanation = explained(loop);
        QCOMPARE(findingsOf(*explanation).front(), "straggler schedule");
        QVERIFY_SAYS(explanation->findings[0], "in `schedule` (`app.py:8`)");
    }

    void aSynchronizationNamesItsLine() {
        SampledLoop loop;
        for (int step = 0; step < kSteps; ++step) {
            loop.worker.push("step");
            for (int layer = 0; layer < 8; ++layer) {
                const Nanos start = loop.worker.host;
                loop.worker.launch("gemm", kMs - Worker::kLaunchTime - 201 * kMicrosecond);
                loop.worker.sync();
                loop.sample(SampledLoop::kMain, {start, loop.worker.host},
                            "main > check:44 > " + inLibrary("synchronize", "torch/cuda/streams.py"));
                loop.worker.work(200 * kMicrosecond);
            }
            loop.worker.pop();
        }
        const ExplanationPtr explanation = explained(loop);
        const Finding& finding = firstOfKind(*explanation, "sync_stall");
        QCOMPARE(finding.title, "Synchronizing in `check` (`app.py:44`) drains the GPU");
        QCOMPARE(finding.function.value_or(Finding::Code()).line, 44);
    }

    void aLongCallDoesNotSpeakForShortOnes() {
        SampledLoop loop;
        for (int step = 0; step < kSteps; ++step) {
            const Nanos end = loop.worker.host + 4 * kMs;
            loop.runGpu("main > fetch:9");
            for (int layer = 0; layer < 8; ++layer) {
                loop.worker.work(200 * kMicrosecond);
                loop.worker.launch("gemm", 10 * kMicrosecond);
                loop.worker.sync();
            }
            loop.worker.work(100 * kMicrosecond);
            loop.worker.launch("gemm", 10 * kMicrosecond);
            loop.worker.host = end;
        }
        const ExplanationPtr explanation = explained(loop);
        const Finding& finding = firstOfKind(*explanation, "sync_stall");
        QVERIFY(!finding.function);
        QVERIFY_SAYS(finding, "11% of it goes back to `fetch`");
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

    void callTreesMergeByFunction() {
        const ExplanationPtr explanation = explainLoopIn({"a:1 > leaf", "a:2 > leaf", "b > leaf", "b"});
        const auto outline = [&](const StackChoice& choice, CallTree::Direction direction) {
            const CallTree tree = callTree(explanation->analysis, choice, direction);
            QStringList lines;
            for (Index node = 1; node < tree.nodes.size() && tree.nodes[node].depth <= 4; ++node)
                lines << QString(tree.nodes[node].depth, '.') + tree.nameOf(node) +
                             QString::number(tree.nodes[node].samples);
            return lines.join(' ');
        };
        QCOMPARE(outline({}, CallTree::TopDown), ".main122 ..step122 ...a40 ....leaf40 ...b40 ....leaf20");
        QCOMPARE(outline({.isOnlyWhileIdle = true}, CallTree::BottomUp),
                 ".leaf60 ..a40 ...step40 ....main40 ..b20 ...step20 ....main20 .b20 ..step20 ...main20");
        QCOMPARE(outline({.span = Span{4 * kMs, 7 * kMs}}, CallTree::TopDown), ".main3 ..step3 ...b2 ....leaf1");
        const CallTree tree = callTree(explanation->analysis, {}, CallTree::TopDown);
        QCOMPARE(tree.search("LEAF").time, 60.0 * kMs);
        QCOMPARE(tree.search("app.py").time, 122.0 * kMs);
    }
};

QTEST_GUILESS_MAIN(TestHostFunctions)
#include "test_host_functions.moc"
