// A format other than nsys's, as small as one can be: it fills a TraceBuilder, and has a Source of its own.

#include "core/report/report.h"
#include "core/timeline/details.h"
#include "core/trace/trace_builder.h"

#include <QRegularExpression>
#include <QTest>

using namespace nsx;

namespace {

class ToySource : public Source {
    const char* profiler() const override { return "Toy"; }
    const char* versionTitle() const override { return "Toy's version"; }
    const char* rangeWord() const override { return "toy"; }
    TracingCost tracingCost(const Trace&) const override { return {}; }
    Message remedy(Missing) const override { return Message::tr("Ask the toy."); }
    std::optional<KernelShape> kernelShape(const Trace&, const Rank& rank, EventId op) const override {
        return KernelShape{{rank.ops.detail[op], 1, 1}};
    }
};

/// Two processes that use the same correlation ids. Each has `kernels` launches of 10 ns inside one range, and kernels
/// of 60 ns that start every 100 ns. Everything is added backwards.
RunPtr toyRun(Index kernels) {
    static const ToySource source;
    TraceBuilder builder(source);
    NamePool& names = builder.names();
    FileDraft draft = {{"toy.trace"}};
    RankDrafts ranks(draft.file.path, names);
    for (const int pid : {20, 10}) {
        const auto key = ProcessKey(pid);
        draft.processes[key].pid = pid;
        Thread& thread = draft.threads[{key, pid}];
        thread.ranges.append({0, 100 * Nanos(kernels)}, names.intern("work"));
        thread.ranges.domain.append(0);
        for (Index id = kernels; id-- > 0;) {
            const Nanos start = 100 * Nanos(id) + pid;
            thread.calls.append({start, start + 10}, names.intern("cudaLaunchKernel"));
            thread.calls.range.append(EventId(id));
            ranks.addKernel({key, 0, 7, id, {start + 10, start + 70}}, names.intern("gemm"), 1000 + id);
        }
    }
    draft.ranks = ranks.take();
    builder.add(std::move(draft));
    Progress progress;
    return completeRun({.trace = std::move(builder).finish()}, CategoryRules(QString()), progress);
}

template <typename List, typename Key>
constexpr bool kCanIndex = requires(const List& list, Key key) {
    list[key];
};
template <typename A, typename B>
constexpr bool kCanCompare = requires(A a, B b) {
    a == b;
}
|| requires(A a, B b) {
    a < b;
};

static_assert(kCanIndex<decltype(Trace::devices), RankId> && !kCanIndex<decltype(Trace::devices), ThreadId>);
static_assert(kCanIndex<NamePool, NameId> && !kCanIndex<NamePool, EventId>);
static_assert(kCanCompare<RankId, RankId> && !kCanCompare<RankId, EventId>);
static_assert(!std::is_convertible_v<Index, RankId> && !std::is_constructible_v<RankId, ThreadId>);

} // namespace

class TestTraceBuilder : public QObject {
    Q_OBJECT
private slots:
    void eventsAreSortedAndLinkedWithinTheirProcess() {
        const RunPtr run = toyRun(3);
        const Trace& trace = run->trace;
        QCOMPARE(trace.ranks().size(), size_t(2));
        QCOMPARE(trace.pidOf(trace.ranks().front()), 10);
        for (const Rank& rank : trace.ranks()) {
            for (EventId op; op < 3; ++op) {
                QCOMPARE(rank.ops.start[op], 100 * Nanos(op) + trace.pidOf(rank) + 10);
                QCOMPARE(trace.launchSpan(rank.ops, op).end, rank.ops.start[op]);
                QCOMPARE(trace.rangeOf(rank.ops, op).range, EventId(0));
            }
        }
        QCOMPARE(explain(run, {})->analysis.total.compute(), 2 * 3 * 60);
    }

    void aKernelsShapeComesFromTheSource() {
        Progress progress;
        const TimelinePtr timeline = buildTimeline(toyRun(3), progress);
        const auto kernel = timeline->find(timeline->run->trace.ranks().front().ops, EventId(2));
        const auto facts = fullDetails(*timeline, kernel.value_or(EventRef())).facts;
        QVERIFY(std::any_of(facts.begin(), facts.end(), [](const auto& fact) { return fact.value == "1002 × 1 × 1"; }));
    }

    void noAdviceNamesAnotherProfilersFlags() {
        for (const Index kernels : {0, 3}) {
            QString text;
            for (const OutputFile& file : renderReport(*explain(toyRun(kernels), {}), nullptr, {}))
                text += QString::fromUtf8(file.bytes.value_or(QByteArray()));
            QVERIFY(text.contains("No GPU metrics. Ask the toy."));
            QCOMPARE(QRegularExpression("--(trace|cuda|gpu-metrics|include-json|duration).*").match(text).captured(),
                     "");
        }
    }
};

QTEST_GUILESS_MAIN(TestTraceBuilder)
#include "test_trace_builder.moc"
