// What the events of a PyTorch trace mean, in built traces.

#include "core/analysis/operators/operator_stats.h"
#include "core/timeline/details.h"
#include "tests/support/diagnosis.h"
#include "tests/support/predictions.h"
#include "tests/support/pytorch_trace.h"
#include "tests/support/report_bytes.h"

#include <QDir>

using namespace nsx;
using namespace nsx::test;

namespace {

QString folderWith(const QMap<QString, QByteArray>& files) {
    QString folder = QFileInfo(scratchPath("x")).path();
    for (auto file = files.begin(); file != files.end(); ++file)
        putFile(folder + '/' + file.key(), file.value());
    return folder;
}

/// Steps of 1 ms from `first`, each a GEMM and an all-reduce of 1 MiB, which ends at 990 µs. The rank enters it at
/// `entry`, and begins recording at `begin`. Its host runs ahead.
PytorchTrace rankOf(int rank, int worldSize, int steps, double entry = 400, double first = 10'000, double begin = 0) {
    PytorchTrace trace = {.pid = 100 + rank};
    trace.keys["distributedInfo"] = {{"rank", rank}, {"world_size", worldSize}};
    for (int step = 0; step < steps; ++step) {
        const double start = first + 1'000 * step;
        const double host = first + entry - 120 + 20 * step;
        const double label = step == 0 ? first + begin : host;
        const double gemm = step == 0 ? start + entry - 100 : start - 10;
        trace.span("user_annotation", "ProfilerStep#" + std::to_string(step), label, host + 15 - label);
        trace.call("cudaLaunchKernel", host + 1);
        trace.onGpu("kernel", "gemm", gemm, start + entry - gemm);
        trace.span("cpu_op", "record_param_comms", host + 6, 6,
                   {{"Collective name", "allreduce"},
                    {"In msg nelems", 1 << 19},
                    {"Out msg nelems", 1 << 19},
                    {"dtype", "BFloat16"},
                    {"Group size", worldSize},
                    {"Process Group Name", "0"}});
        trace.call("cudaLaunchKernel", host + 7);
        trace.onGpu("kernel", "ncclDevKernel_Generic", start + entry, 990 - entry);
    }
    return trace;
}

ExplanationPtr explainRanks(const PytorchTrace& a, const PytorchTrace& b) {
    return explain(openPath(folderWith({{"a.json", a.text()}, {"b.json", b.text()}})), {});
}

QString factsOfKernel(const RunPtr& run, EventId op) {
    Progress progress;
    const TimelinePtr timeline = buildTimeline(run, progress);
    const EventDetails details =
        fullDetails(*timeline, timeline->find(run->trace.devices[0].ops, op).value_or(EventRef()));
    QString text = details.ncuCommand;
    for (const EventDetails::Fact& fact : details.facts)
        text += fill("\n%1: %2", fact.title, fact.value);
    return text + '\n';
}

} // namespace

class TestPytorchEvents : public QObject {
    Q_OBJECT
private slots:
    void aKernelKnowsItsLabelModuleOperatorAndFunction() {
        PytorchTrace trace = pytorchSteps(3);
        trace.span("python_function", "nn.Module: Block_0", 1'000, 50);
        trace.span("python_function", "nn.Module: Linear_2", 1'000.5, 20);
        trace.span("python_function", "model.py(12): forward", 1'000.6, 15);
        trace.span("python_function", "<built-in function linear>", 1'000.7, 14);
        trace.span("cpu_op", "aten::linear", 1'000.8, 12);
        const QString facts = factsOfKernel(trace.open(), EventId(0));
        for (const char* fact :
             {"Grid: 4 × 2 × 1", "Ranges: ProfilerStep#0", "Modules: Block_0 › Linear_2",
              "Operators: aten::linear › aten::mm", "Sizes: [[2, 3], [3, 5]]", "Function: model.py(12): forward"})
            QVERIFY2(facts.contains(fill("\n%1\n", fact)), qPrintable(facts));
    }

    void whatOnlyStandsOnTheGpusRowsIsNoWorkAndNoStep() {
        PytorchTrace trace = pytorchSteps(5);
        const QByteArray expected = reportBytes(trace.open());
        trace.onGpu("gpu_user_annotation", "ProfilerStep#0", 1'008, 60.002);
        trace.onGpu("cuda_sync", "Stream Sync", 1'070, 20);
        trace.span("Trace", "PyTorch Profiler (0)", 0, 1e9)["pid"] = "Spans";
        trace.span("new_category", "a", 1'000, 5);
        QVERIFY(reportBytes(trace.open()) == expected);
    }

    void anOperatorOrAFrameNamedLikeAStepIsNone() {
        PytorchTrace trace;
        for (int i = 0; i < 6; ++i) {
            trace.span("python_function", "engine.py(1): step", 100 * i, 50);
            trace.span("cpu_op", "sgl_kernel::decode", 100 * i + 1, 10);
            trace.launch("k", 100 * i + 3, 60);
        }
        QVERIFY(trace.open()->steps.source != StepSource::Labels);
    }

    void aLoneProfilerStepIsAStep() { QCOMPARE(pytorchSteps(1).open()->steps.list.size(), 1U); }

    void theSchemaOf2021ReadsLikeTodays() {
        PytorchTrace old = pytorchSteps(4, 1'621'401'187'000'000);
        const QMap<std::string, std::string> categories = {
            {"user_annotation", "Operator"}, {"cpu_op", "Operator"}, {"cuda_runtime", "Runtime"}, {"kernel", "Kernel"}};
        for (Json& event : old.events) {
            event["cat"] = categories[event["cat"]];
            event["tid"] = event["cat"] == "Kernel"    ? Json("stream 7")
                           : event["cat"] == "Runtime" ? Json("40")
                                                       : Json(40);
            event["args"].erase("stream");
        }
        old.keys = {{"schemaVersion", 1}, {"computeProperties", old.keys["deviceProperties"]}};
        QVERIFY(reportBytes(old.open()) == reportBytes(pytorchSteps(4).open()));
    }

    void kernelsOfOneGraphLaunchAreAReplay() {
        PytorchTrace trace;
        for (const int step : {0, 1, 2}) {
            trace.call("cudaGraphLaunch", 100 * step);
            trace.onGpu("kernel", "a", 100 * step + 10, 5);
            trace.onGpu("kernel", step == 1 ? "c" : "b", 100 * step + 20, 5);
        }
        trace.launch("a", 400, 5);
        std::reverse(trace.events.begin(), trace.events.end());
        const RunPtr run = trace.open();
        const Rank& rank = run->trace.devices[0];
        QCOMPARE(rank.replays.size(), 3U);
        QCOMPARE(std::tuple(rank.replays[0].graph, rank.replays[1].graph, rank.replays[2].graph),
                 std::tuple(1U, 2U, 1U));
        QCOMPARE(std::count(rank.ops.kind.begin(), rank.ops.kind.end(), OpKind::GraphKernel), 6);
    }

    void rocmsCallsCopiesAndDeviceAreUnderstood() {
        PytorchTrace trace;
        trace.keys["deviceProperties"][0]["name"] = "AMD Instinct MI300X";
        trace.call("hipExtModuleLaunchKernel", 0);
        trace.onGpu("kernel", "Cijk_Alik_Bljk", 5, 50)["args"]["device"] = 9;
        trace.call("hipMemcpyWithStream", 10, 60);
        trace.onGpu("gpu_memcpy", "Memcpy DtoH (Device -> Host)", 60, 5)["args"].update(
            {{"device", 9}, {"bytes", "256"}});
        const RunPtr run = trace.open();
        const Rank& rank = run->trace.devices[0];
        QCOMPARE(rank.gpu.name, "AMD Instinct MI300X");
        QCOMPARE(run->traits.category(rank.ops.name[0]), Part::Gemm);
        const Transfer copy = rank.transfers.at(0);
        QCOMPARE(std::tuple(copy.bytes, copy.kind, copy.host), std::tuple(256, CopyKind::DtoH, HostMemory::Unknown));
        QVERIFY(!factsOfKernel(run, EventId(0)).contains("ncu"));
    }

    void workThatIsQueuedAndDoesNotStartIsNotBlamedOnSmallKernels() {
        const auto headlineWithGaps = [](double gap) {
            PytorchTrace trace;
            for (int i = 0; i < 4; ++i) {
                trace.call("cudaLaunchKernel", i * 0.1, 0.1);
                trace.onGpu("kernel", "k" + std::to_string(i), 5 + i * (1 + gap), 1);
            }
            return explain(trace.open(), {})->verdict.headline;
        };
        QVERIFY(headlineWithGaps(3).contains("gaps between kernels"));
        QVERIFY(headlineWithGaps(5'000).contains("does not show why"));
    }

    void aBlockingFetchIsASynchronization() {
        const auto idleWith = [](const char* copy) {
            PytorchTrace trace;
            trace.launch("gemm", 0, 100);
            trace.call(copy, 10, 100);
            trace.onGpu("gpu_memcpy", "Memcpy DtoH (Device -> Host)", 105, 2)["args"]["bytes"] = 8;
            trace.launch("gemm", 150, 100);
            const RunPtr run = trace.open();
            return run->ledger(RankId(0)).budget(run->trace.gpuExtent)[Part::Sync];
        };
        // From the copy's end to that of the next launch.
        QCOMPARE(idleWith("hipMemcpyWithStream"), 47 * kMicrosecond);
        QCOMPARE(idleWith("hipMemcpyAsync"), 0);
    }

    void theProfilersOwnWorkGoesToTheThreadThatItHeld() {
        PytorchTrace trace = pytorchSteps(3);
        trace.call("cudaStreamSynchronize", 1'250, 5'000)["tid"] = 41;
        trace.call("cudaLaunchKernel", 1'300, 2'010);
        trace.onGpu("kernel", "gemm", 3'315, 60);
        trace.span("overhead", "Activity Buffer Request", 1'305, 2'000).update({{"pid", -1}, {"tid", 0}});
        trace.span("overhead", "Lazy Function Loading", 1'301, 3).update({{"pid", -1}, {"tid", 0}});
        const RunPtr run = trace.open();
        QCOMPARE(run->trace.threads.size(), 2U);
        QCOMPARE(run->ledger(RankId(0)).budget(run->trace.gpuExtent)[Part::Profiler], 2 * kMillisecond);
    }

    void aRecordedWaitLinksTwoStreams() {
        PytorchTrace trace;
        trace.call("cudaEventRecord", 0);
        trace.call("cudaStreamWaitEvent", 10);
        trace.onGpu("cuda_sync", "Stream Wait Event", 11, 1, 20)["args"].update(
            {{"wait_on_stream", 7}, {"wait_on_cuda_event_record_corr_id", 1}});
        trace.launch("k", 20, 5);
        const RunPtr run = trace.open();
        const Column<StreamUse>& uses = run->trace.threads[0].streamUses;
        QCOMPARE(uses.size(), 2U);
        QCOMPARE(std::tuple(uses[0].stream, uses[1].stream, uses[0].recording), std::tuple(7, 20, uses[1].recording));
    }

    void memoryIsThatOfTheGpusTensors() {
        const auto levelsOf = [](bool hasTotals) {
            PytorchTrace trace = pytorchSteps(1);
            for (const auto& [time, type, bytes, total] :
                 {std::array{1'003, 1, -100, 900}, {1'002, 0, 7, 7}, {1'001, 1, 300, 1'000}}) {
                Json& event =
                    trace.span("", "[memory]", time, 0, {{"Device Type", type}, {"Device Id", 0}, {"Bytes", bytes}});
                event["ph"] = "i";
                if (hasTotals)
                    event["args"]["Total Allocated"] = total;
            }
            const RunPtr run = trace.open();
            const Column<double>& values = run->trace.counters.at(0).value;
            return std::vector(values.begin(), values.end());
        };
        QCOMPARE(levelsOf(true), std::vector<double>({1'000, 900}));
        QCOMPARE(levelsOf(false), std::vector<double>({300, 200}));
    }

    void anOperatorThatOnlyCallsItsNamesakeCountsOnce() {
        PytorchTrace trace;
        trace.span("cpu_op", "aten::sum", 0, 20);
        trace.span("cpu_op", "aten::sum", 1, 18);
        trace.launch("k", 5, 7);
        trace.span("cpu_op", "aten::sum", 100, 20);
        trace.span("cpu_op", "aten::empty", 101, 1);
        trace.span("cpu_op", "aten::sum", 103, 16);
        trace.launch("k", 105, 10);
        const RunPtr run = trace.open();
        const OperatorStats sum = operatorStats(run->trace, {kAllTime}, false).front();
        QCOMPARE(std::tuple(sum.calls, sum.selfGpu, sum.gpu), std::tuple(3, 17 * kMicrosecond, 27 * kMicrosecond));
    }

    void operatorsThatOutlastTheGpusRecordsAreAWarningAndNoIdleTime() {
        const auto explainWith = [](const char* label, const char* later) {
            PytorchTrace trace = pytorchSteps(20);
            for (int step = 20; step < 140; ++step) {
                trace.span("user_annotation", label, 1'000 + 100 * step, 99);
                trace.span("cpu_op", later, 1'001 + 100 * step, 10, {{"Input Dims", {{2, 3}, {3, 5}}}});
            }
            return explain(trace.open(), {});
        };
        const ExplanationPtr stopped = explainWith("save", "aten::mm");
        QVERIFY(stopped->warnings.join(' ').contains("goes on for 12.0 ms after"));
        QVERIFY(stopped->analysis.length() < 2'100 * kMicrosecond);
        // A graph's replay has no operators.
        QVERIFY(explainWith("ProfilerStep#20", "aten::sort")->warnings.join(' ').contains("goes on for"));
        QCOMPARE(explainWith("save", "aten::sort")->warnings, QStringList());
    }

    void framesThatAreMostOfTheHostsTimeAreTheProfilers() {
        const auto outlookWith = [](int frames) {
            PytorchTrace trace;
            for (int step = 0; step < 4; ++step) {
                trace.span("user_annotation", "step", 1'000 * step, 990);
                trace.launch("gemm", 1'000 * step + 500, 490);
                for (int frame = 0; frame < frames; ++frame)
                    trace.span("python_function", "a.py(1): f", 1'000 * step + 1 + frame, 0.5);
            }
            return explain(trace.open(), {})->verdict.outlook;
        };
        QVERIFY(outlookWith(450).contains("Python's frames"));
        QVERIFY(!outlookWith(10).contains("Python's frames"));
    }

    void withoutArgumentsACollectiveHasTheSizeOfItsInput() {
        PytorchTrace trace;
        const Json input = {{"Input Dims", {{8, 16}, Json::array()}}, {"Input type", {"c10::Half", "long int"}}};
        trace.span("user_annotation", "nccl:all_reduce", 0, 20, input);
        trace.launch("ncclKernel_AllReduce_RING", 5, 7);
        trace.span("user_annotation", "nccl:all_to_all", 100, 20, input);
        trace.launch("ncclKernel_SendRecv_RING", 105, 7);
        trace.span("cpu_op", "vllm::all_reduce", 200, 20, input);
        trace.launch("vllm::cross_device_reduce_1stage", 205, 7);
        const RunPtr run = trace.open();
        const std::vector<CommCall>& calls = run->collectives.calls[0].list;
        QCOMPARE(calls.at(0).size(), 256);
        QVERIFY(calls.at(1).kind == CommOp::AllToAll && !calls.at(1).size());
        QCOMPARE(calls.at(2).size(), 256);
    }

    void someRanksOfAGroupGiveNoVerdictOnTheLink() {
        const ExplanationPtr all = explainRanks(rankOf(1, 2, 6), rankOf(0, 2, 6));
        QCOMPARE(all->warnings, QStringList());
        QVERIFY2(all->verdict.headline.contains("limited by"), qPrintable(all->verdict.headline));
        const ExplanationPtr some = explainRanks(rankOf(5, 8, 6), rankOf(2, 8, 6));
        QCOMPARE(some->analysis.trace().rankName(RankId(1)), "rank 5");
        QVERIFY(some->warnings.join(' ').contains("Only 2 of the job's 8 ranks"));
        QVERIFY(!some->verdict.headline.contains("limited by"));
        // 2 × 7/8 of a MiB in 590 µs.
        QVERIFY_NEAR(some->analysis.comm.byOp().front().second.busGbps().value_or(0), 1.75 * (1 << 20) / 590e3, 0.01);
    }

    void aRankThatOnlyBeganRecordingLateIsNoStraggler() {
        const PytorchTrace early = rankOf(0, 2, 1, 200);
        QVERIFY(findingsOf(*explainRanks(early, rankOf(1, 2, 1, 900))).contains("straggler"));
        const ExplanationPtr late = explainRanks(early, rankOf(1, 2, 1, 900, 10'000, 700));
        QVERIFY(!findingsOf(*late).contains("straggler"));
        QVERIFY(late->warnings.join(' ').contains("began recording at different times"));
        QVERIFY(!late->analysis.replay->isSound());
        // From rank 0's first kernel to the start of rank 1's label.
        QCOMPARE(late->analysis.budgets[1][Part::Unknown], 600 * kMicrosecond);
    }

    void aBaseOfTimesCountsBeforeTheEventsOrAfterThem() {
        PytorchTrace other = rankOf(1, 2, 6, 400, 10'000 + 86'400e6 * 3);
        other.keys["baseTimeNanoseconds"] = other.keys["baseTimeNanoseconds"].get<int64_t>() - 86'400 * kSecond * 3;
        const Json keys = std::exchange(other.keys, Json::object());
        const QByteArray text = other.text().chopped(1) + ',' + QByteArray::fromStdString(keys.dump()).mid(1);
        const RunPtr run = openPath(folderWith({{"a.json", rankOf(0, 2, 6).text()}, {"b.json", text}}));
        QCOMPARE(run->trace.devices[1].ops.start[0], run->trace.devices[0].ops.start[0]);
        QCOMPARE(run->trace.files[1].clockShift, 0);
    }

    void aFolderGivesOnlyItsRanksAndItsFrontEnd() {
        const QByteArray first = rankOf(0, 2, 3).text();
        PytorchTrace frontEnd = {.pid = 7};
        frontEnd.span("python_function", "api.py(1): serve", 9'000, 9'000);
        const RunPtr run = openPath(folderWith({{"x-TP-0.trace.json", first},
                                                {"x-TP-0.trace.json.gz", first},
                                                {"x-TP-1.trace.json.gz", rankOf(1, 2, 3).text()},
                                                {"merged-x.trace.json.gz", first},
                                                {"y.json.tmp", first},
                                                {"front", frontEnd.text()},
                                                {"results.json", "{\"a\": 1}"},
                                                {"profiler_out_0.txt", "Name"}}));
        QCOMPARE(std::pair(run->trace.files.size(), run->trace.rankCount), std::pair(size_t(3), Index(2)));
        QCOMPARE(run->collectives.matched.size(), 3U);
    }

    void twoRunsThatBothSayRank0AreListed() {
        PytorchTrace again = rankOf(0, 1, 3);
        const QString folder = folderWith({{"a.json", again.text()}, {"b.json", again.text()}});
        QVERIFY(errorOf([&] { openPath(folder); }).endsWith(fill("\n%1/a.json\n%1/b.json", folder)));
    }

    void replicasThatRanSideBySideAreNotSortedIntoRuns() {
        const QString folder = folderWith({{"a0.json", rankOf(0, 2, 3).text()},
                                           {"a1.json", rankOf(1, 2, 3, 400, 10'030).text()},
                                           {"b0.json", rankOf(0, 2, 3, 400, 10'001).text()},
                                           {"b1.json", rankOf(1, 2, 3, 400, 10'031).text()}});
        QVERIFY(errorOf([&] { openPath(folder); }).contains("Some ranks appear more than once"));
    }

    void aFileWithoutABaseOrWithoutEventsLeavesTheOthersInPlace() {
        PytorchTrace cut = rankOf(1, 2, 3);
        cut.keys.erase("baseTimeNanoseconds");
        const RunPtr run = openPath(folderWith(
            {{"a.json", PytorchTrace().text()}, {"b.json", cut.text()}, {"c.json", rankOf(0, 2, 3).text()}}));
        QCOMPARE(run->trace.devices[1].ops.start[0], run->trace.devices[0].ops.start[0]);
        QCOMPARE(run->trace.extent.start + run->trace.origin, 0);
    }

    void aRanksEmptyFileIsNamed() {
        const QString folder = folderWith({{"a.pt.trace.json", rankOf(0, 2, 3).text()}, {"b.pt.trace.json", ""}});
        QVERIFY(errorOf([&] { openPath(folder); }).contains("b.pt.trace.json: The file is empty"));
    }

    void tracesOfTwoProfilersAreNotOneRun() {
        Progress progress;
        QVERIFY(errorOf([&] {
                    openRun({fixture("tp1_host"), pytorchSteps(1).write()}, {}, progress);
                }).contains("another profiler"));
    }

    void namesOfHostsUsersAndPathsStayOutOfTheReport() {
        PytorchTrace trace = pytorchSteps(4);
        trace.keys.update({{"host_name", "canary"}, {"username", "canary"}, {"traceName", "/home/canary/t.json"}});
        trace.span("python_function", "/home/canary/a.py(1): f", 1'000, 300);
        trace.span("cpu_op", "a reason to name the file", 1'000, -1);
        const RunPtr run = openPath(scratchFile("canary_40.1798520774725019108.pt.trace.json", trace.text()));
        QByteArray all;
        const ExplanationPtr explanation = explain(run, {});
        for (const OutputFile& file :
             renderReport(*explanation, compare(explanation, explanation).get(), {.hasHtml = true}))
            all += file.bytes.value_or(QByteArray());
        QVERIFY(all.contains("*_40.1798520774725019108.pt.trace.json") && !all.contains("canary"));
        // That is no pid of its, so the name is the user's own.
        QCOMPARE(openPath(scratchFile("lr_3.17985.pt.trace.json", trace.text()))->title, "lr_3.17985");
    }
};

QTEST_GUILESS_MAIN(TestPytorchEvents)
#include "test_pytorch_events.moc"
