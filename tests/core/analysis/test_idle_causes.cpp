#include "core/analysis/analysis.h"
#include "tests/support/export_builder.h"

#include <QTest>

#include <random>

using namespace nsx;
using namespace nsx::test;

namespace {

constexpr Nanos kUs = kMicrosecond;

/// A trace of whole microseconds, with the definition worked out for each of them.
class RandomTrace {
public:
    explicit RandomTrace(unsigned seed) : m_random(seed) {
        Worker& w = builder.worker(10);
        for (int i = 0; i < 120; ++i) {
            addHostWork(w);
            const Span call = {w.host, w.host += (pick(30) == 0 ? 1200 : 1 + pick(8)) * kUs};
            const bool isRecorded = pick(15) != 0;
            const Nanos start = std::max(w.gpu, call.end + pick(6) * kUs);
            w.gpu = start + (1 + pick(pick(4) == 0 ? 600 : 30)) * kUs;
            w.kernel("gemm", {start, w.gpu}, 7, isRecorded ? w.call("cudaLaunchKernel", call) : 0);
            if (isRecorded)
                m_calls.push_back({call, call.length() > kMillisecond ? Part::Load : Part::Launch});
            m_kernels.push_back({{start, w.gpu}, isRecorded ? std::optional(call.end) : std::nullopt});
        }
    }

    Budget bruteForce() const {
        Budget budget;
        for (size_t i = 0; i < m_kernels.size(); ++i) {
            budget[Part::Gemm] += m_kernels[i].span.length();
            const Span gap = {m_kernels[i == 0 ? 0 : i - 1].span.end, m_kernels[i].span.start};
            const Nanos launched = m_kernels[i].launched.value_or(0);
            Nanos elsewhere = 0;
            for (Nanos time = gap.start; time < std::min(gap.end, launched); time += kUs)
                elsewhere += callAt(time) ? 0 : kUs;
            for (Nanos time = gap.start; time < gap.end; time += kUs) {
                Part cause = callAt(time).value_or(elsewhere >= 250 * kUs ? Part::Host : Part::Launch);
                if (cause == Part::Launch && followsSync(time))
                    cause = Part::Sync;
                budget[!m_kernels[i].launched ? Part::Unknown : time >= launched ? Part::Queued : cause] += kUs;
            }
        }
        return budget;
    }

    ExportBuilder builder;

private:
    struct Call {
        Span span;
        Part cause;
    };
    struct Kernel {
        Span span;
        std::optional<Nanos> launched;
    };

    Nanos pick(int below) { return Nanos(m_random() % unsigned(below)); }

    void addHostWork(Worker& w) {
        const std::array<std::pair<const char*, std::optional<Part>>, 5> kinds = {
            {{"cudaStreamSynchronize", Part::Sync},
             {"cudaMalloc", Part::Alloc},
             {"cudaMemcpyAsync", Part::CopyCall},
             {"cuModuleLoadData", Part::Load},
             {"cudaEventRecord", std::nullopt}}};
        for (Nanos count = pick(4); count > 0; --count) {
            w.work(pick(200) * kUs);
            const auto& [name, cause] = kinds[size_t(pick(5))];
            const Span span = {w.host, w.host += (3 + pick(100)) * kUs};
            w.call(name, span);
            if (pick(3) == 0)
                w.call("cuMemAlloc", {span.start + kUs, span.end - kUs});
            if (cause)
                m_calls.push_back({span, *cause});
        }
    }
    std::optional<Part> callAt(Nanos time) const {
        const auto call =
            std::find_if(m_calls.begin(), m_calls.end(), [time](const Call& c) { return c.span.contains(time); });
        return call == m_calls.end() ? std::nullopt : std::optional(call->cause);
    }
    bool followsSync(Nanos time) const {
        return std::any_of(m_calls.begin(), m_calls.end(), [time](const Call& call) {
            return call.cause == Part::Sync && time >= call.span.end && time < call.span.end + 250 * kUs;
        });
    }

    std::mt19937 m_random;
    std::vector<Call> m_calls;
    std::vector<Kernel> m_kernels;
};

} // namespace

class TestIdleCauses : public QObject {
    Q_OBJECT
private slots:
    void causesAgreeWithBruteForce() {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            RandomTrace trace(seed);
            const Analysis analysis = analyse(trace.builder.open(), {WindowChoice::All});
            QCOMPARE(analysis.total.total(), analysis.bounds.length());
            const Budget expected = trace.bruteForce();
            for (const Part part : kParts)
                QVERIFY2(analysis.total[part] == expected[part], partKey(part));
        }
    }

    void hostTimeGoesToTheInnermostRangeInstantByInstant() {
        ExportBuilder builder;
        Worker& w = builder.worker(10);
        w.kernel("gemm", {0, 100 * kUs});
        w.range("outer", {0, 1000 * kUs});
        w.range("inner", {300 * kUs, 500 * kUs});
        w.host = 1100 * kUs;
        w.launch("gemm", 100 * kUs);
        const RunPtr run = builder.open();
        QMap<QString, Nanos> byRange;
        for (const Stall& stall : run->accounts[0].stalls)
            byRange[run->trace.names.text(stall.range)] += stall.span.length();
        QCOMPARE(byRange, (QMap<QString, Nanos>{{"outer", 700 * kUs}, {"inner", 200 * kUs}, {"", 100 * kUs}}));
    }
};

QTEST_GUILESS_MAIN(TestIdleCauses)
#include "test_idle_causes.moc"
