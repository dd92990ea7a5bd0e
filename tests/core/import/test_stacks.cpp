#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/host_code/function_names.h"
#include "core/analysis/stats/range_stats.h"
#include "core/import/source_paths.h"
#include "tests/support/pytorch_trace.h"
#include "tests/support/sampled_loop.h"

#include <QTest>

using namespace nsx;
using namespace nsx::test;

namespace {

/// "main@~/job/app.py:1 > step@…"
QString textOf(const Trace& trace, StackId stack) {
    QStringList frames;
    for (; stack != kEmptyStack; stack = trace.stacks.caller(stack)) {
        const Function& function = trace.stacks[trace.stacks.function(stack)];
        frames.prepend(trace.names.text(function.name) + '@' + trace.names.text(function.file) + ':' +
                       QString::number(trace.stacks.line(stack)));
    }
    return frames.join(" > ");
}

} // namespace

class TestStacks : public QObject {
    Q_OBJECT
private slots:
    void pathsLoseTheirHome_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("shown");
        for (const char* home :
             {"/home/ann", "/root", "/Users/ann", "C:\\Users\\ann", "/global/homes/a/ann", "/home1/01234/ann",
              "/mnt/nfs/home/ann", "/u/ann", "/home/a", "/lustre/fs/teams/llm/users/ann", "/nfshomes/ann",
              "/scratch/ann", "/home/users/ann", "/home/CORP/ann", "/home/lab/a/ann"})
            QTest::newRow(home) << home + QString("/x.py") << "~/x.py";
        QTest::newRow("deep") << "/home/ann/home/bob/x.py"
                              << "~/home/bob/x.py";
        QTest::newRow("inductor") << "/tmp/torchinductor_ann/ab/x.py"
                                  << "/tmp/torchinductor_~/ab/x.py";
        for (const char* path : {"/usr/lib/python3.12/x.py", "/rootfs/x.py", "/v/site-packages/p/users/a/x.py",
                                 "home/x/y.py", "/home/x.py", ""})
            QTest::addRow("as it is: %s", path) << path << path;
    }
    void pathsLoseTheirHome() {
        QFETCH(QString, path);
        QFETCH(QString, shown);
        QCOMPARE(QString::fromStdString(withoutHome(path.toStdString())), shown);
    }

    void pythonsSamplesShareOneTreeAndAreNoMarks() {
        SampledLoop loop;
        loop.repeat(3, [&](int) { loop.work(2 * kMillisecond, "main > step:30 > <lambda>:7", "Blocking Wait"); });
        const RunPtr run = loop.builder.open();
        const Thread& thread = run->trace.threads[0];
        QCOMPARE(thread.pythonSamples.size(), 4 * 2 + 3 * 2);
        QVERIFY(thread.marks.empty());
        QCOMPARE(run->trace.stacks.size(), 1 + 4);
        QCOMPARE(textOf(run->trace, thread.pythonSamples[2].stack),
                 "main@~/job/app.py:1 > step@~/job/app.py:30 > <lambda>@~/job/app.py:7");
        QCOMPARE(thread.pythonSamples[2].state, StackSample::Asleep);
    }

    void theOrderOfRowsDoesNotMatter() {
        const auto open = [](bool isReversed) {
            SampledLoop loop(CodeLanguage::Native);
            loop.repeat(3, [&](int) {
                loop.work(kMillisecond,
                          "main@/opt/app > 0x1@/lib/libc.so.6 > 0x2@/lib/libc.so.6 > f@/opt/app > f@/opt/app");
            });
            for (const QString table : {"SAMPLING_CALLCHAINS", "COMPOSITE_EVENTS"}) {
                if (isReversed)
                    loop.builder.sql("UPDATE " + table + " SET rowid = -rowid");
            }
            const RunPtr run = loop.builder.open();
            return textOf(run->trace, run->trace.threads[0].cpuSamples[2].stack);
        };
        QCOMPARE(open(false), "main@/opt/app:0 > [libc.so.6]@/lib/libc.so.6:0 > f@/opt/app:0 > f@/opt/app:0");
        QCOMPARE(open(true), open(false));
    }

    void otherProcessesSamplesAreLeftOut() {
        SampledLoop loop(CodeLanguage::Native);
        loop.runGpu("main@/opt/app");
        loop.builder.insert("COMPOSITE_EVENTS", "id, start, globalTid, threadState, cpuCycles",
                            {loop.addChain("SAMPLING_CALLCHAINS", "f@/bin/sshd"), 5, qint64(99) << 24, 1, 1});
        QCOMPARE(loop.builder.open()->trace.processes.size(), 1);
    }

    void samplesWithoutTheirStacksSayHowToExport() {
        SampledLoop loop;
        loop.runGpu();
        loop.builder.sql("UPDATE NVTX_EVENTS SET jsonText = NULL");
        const RunPtr run = loop.builder.open();
        QVERIFY(run->trace.warnings.join(' ').contains(
            QRegularExpression("2 samples of Python without.*--include-json true")));
        QVERIFY(run->trace.threads[0].marks.empty());
    }

    void damagedPayloadsAreSkipped_data() {
        QTest::addColumn<QString>("json");
        QTest::addColumn<int>("samples");
        QTest::newRow("cut") << "substr(jsonText, 1, 90)" << 0;
        QTest::newRow("no list") << "replace(jsonText, '\"Frames\":', '\"Frames\":1,\"x\":')" << 0;
        QTest::newRow("no frames") << "replace(jsonText, '\"Frames\":', '\"Frames\":[],\"x\":')" << 0;
        QTest::newRow("unknown ids") << "replace(jsonText, '\"File\":', '\"File\":-9999')" << 2;
        QTest::newRow("odd lines") << "replace(jsonText, '\"Line\":', '\"Line\":99999999999')" << 2;
    }
    void damagedPayloadsAreSkipped() {
        QFETCH(QString, json);
        QFETCH(int, samples);
        SampledLoop loop;
        loop.runGpu();
        loop.builder.sql("UPDATE NVTX_EVENTS SET jsonText = " + json);
        QCOMPARE(loop.builder.open()->trace.threads[0].pythonSamples.size(), samples);
    }

    void aStackPastTheLimitIsRefused() {
        SampledLoop loop;
        loop.runGpu(QStringList(limits::kNesting + 1, "f").join(" > "));
        QVERIFY(errorOf([&] { loop.builder.open(); }).contains("more than 10,000 frames in one stack"));
    }

    void theGilsRangesAreNoLabelsButAUsersAre() {
        SampledLoop loop;
        loop.runGpu();
        loop.gil(SampledLoop::kMain, "Holding GIL", {0, 10});
        loop.worker.range("Waiting for GIL", {20, 30});
        const RunPtr run = loop.builder.open();
        QCOMPARE(run->trace.threads[0].gilHolds.size(), 1);
        QCOMPARE(run->trace.threads[0].gilWaits.size(), 0);
        QCOMPARE(run->trace.threads[0].ranges.size(), 2);
        const NameId holding = run->trace.threads[0].gilHolds.name[0];
        QCOMPARE(rangeStats(run->trace, {kAllTime}, 10).byName[holding].ranges.time, 10);
    }

    void callsHaveTheirBacktraces() {
        SampledLoop loop;
        loop.runGpu({});
        const qint64 tid = loop.worker.globalTid();
        const Span sync = {Worker::kLaunchTime, SampledLoop::kGpuTime};
        const Span read = {3 * kMillisecond, 4 * kMillisecond};
        loop.builder.insert(
            "CUPTI_ACTIVITY_KIND_RUNTIME", "start, end, eventClass, globalTid, nameId, callchainId",
            {qint64(sync.start), qint64(sync.end), 67, tid, 0, loop.addChain("CUDA_CALLCHAINS", "check@/opt/app")});
        loop.builder.insert("OSRT_API", "start, end, globalTid, nameId, callchainId",
                            {qint64(read.start), qint64(read.end), tid, loop.builder.stringId("read"),
                             loop.addChain("OSRT_CALLCHAINS", "load@/opt/app")});
        loop.worker.nameDomain(5, "Python Backtrace on CUDA");
        loop.builder.insert("NVTX_EVENTS", "start, eventType, globalTid, domainId, jsonText",
                            {1, 34, tid, 5, loop.payload("launch:9")});
        const RunPtr run = loop.builder.open();
        QCOMPARE(textOf(run->trace, stackOfCall(*run, {}, {0, Worker::kLaunchTime})), "launch@~/job/app.py:9");
        QCOMPARE(textOf(run->trace, stackOfCall(*run, {}, sync)), "check@/opt/app:0");
        QCOMPARE(textOf(run->trace, stackOfCall(*run, {}, read)), "load@/opt/app:0");
        QVERIFY(run->trace.threads[0].pythonSamples.empty());
    }

    void framesTellTheMethodsOfOneNameApart() {
        PytorchTrace trace = pytorchSteps(1);
        trace.span("python_function", "model.py(10): forward", 1'000, 5);
        trace.span("python_function", "model.py(90): forward", 1'010, 5);
        const RunPtr run = trace.open();
        const std::vector<FunctionId> both = functionsNamed(*run, "forward@model.py");
        QCOMPARE(both.size(), 2);
        QCOMPARE(uniqueNameOf(*run, both[1]), "forward@model.py:90");
    }

    void nativeNamesLoseTheirSignatures_data() {
        QTest::addColumn<QString>("symbol");
        QTest::addColumn<QString>("name");
        QTest::newRow("template") << "std::pair<int, int> a::b<c<int>, d(*)(int)>(e const&) const"
                                  << "a::b";
        QTest::newRow("lambda") << "main::{lambda(int)#1}::operator()(int) const"
                                << "main::{lambda#1}::operator()";
        QTest::newRow("operator") << "std::vector<int>::operator=(std::vector<int>&&)"
                                  << "std::vector::operator=";
        QTest::newRow("less") << "bool (anonymous namespace)::A::operator<(A)"
                              << "A::operator<";
        QTest::newRow("backtick") << "a`b"
                                  << "a'b";
    }
    void nativeNamesLoseTheirSignatures() {
        QFETCH(QString, symbol);
        QFETCH(QString, name);
        SampledLoop loop(CodeLanguage::Native);
        loop.runGpu(symbol + "@/opt/app");
        QCOMPARE(functionsNamed(*loop.builder.open(), name).size(), 1);
    }

    void pytorchsFramesBecomeStacks() {
        PytorchTrace trace = pytorchSteps(1);
        trace.span("python_function", "<built-in method item of Tensor object at 0x7f01>", 1'002, 5);
        trace.span("python_function", "/home/ann/my (old) job/app.py(12): step", 1'000, 50);
        trace.span("python_function", "<built-in method item of Tensor object at 0x7f02>", 1'010, 5);
        const RunPtr run = trace.open();
        const Thread& thread = run->trace.threads[0];
        QCOMPARE(textOf(run->trace, thread.frameStacks[1]), "step@~/my (old) job/app.py:12 > Tensor.item@:0");
        QCOMPARE(thread.frameStacks[2], thread.frameStacks[1]);
        QCOMPARE(run->trace.names.text(thread.frames.name[0]), "~/my (old) job/app.py(12): step");
    }
};

QTEST_GUILESS_MAIN(TestStacks)
#include "test_stacks.moc"
