#pragma once

#include "core/findings/explanation.h"
#include "tests/support/export_builder.h"

namespace nsx::test {

/// A modelled loop with samples of its host, each half way through a period. A step is 2 ms on the GPU, for which the
/// host waits, and then whatever the host is told to do.
///
/// A stack is written from the outside in, as "main > step:30 > dumps@/usr/lib/python3.12/json/encoder.py". A frame's
/// file is /home/ann/job/app.py, and its line 1, unless it says otherwise.
class SampledLoop {
public:
    static constexpr int kMain = 10;
    static constexpr Nanos kGpuTime = 2 * kMillisecond;
    static constexpr int kGilDomain = 2;
    static constexpr int kSteps = 20; ///< Enough for a millisecond in each to be named.

    explicit SampledLoop(CodeLanguage sampledIn = CodeLanguage::Python);

    /// Labels it "step", and has the launching thread sampled in `stack` meanwhile.
    void runGpu(const QString& stack = "main > step:20");
    /// Returns its span. Without a stack the launching thread has no samples.
    Span work(Nanos duration, const QString& stack, const QString& state = "Running");
    /// Samples another thread, or the launching one, over any span.
    void sample(int tid, Span span, const QString& stack, const QString& state = "Running");
    void gil(int tid, const QString& name, Span span);
    void nameThread(int tid, const QString& name);
    /// Runs that many steps, with `between(step)` after each, and one more.
    void repeat(int steps, const std::function<void(int)>& between);
    ExplanationPtr explained() { return explain(builder.open(), {}); }
    /// Adds a native stack to a table of call chains, and returns its id.
    int addChain(const QString& table, const QString& stack);
    /// The payload of one of Python's stacks.
    QString payload(const QString& stack, const QString& state = "Running");

    ExportBuilder builder;
    Worker& worker = builder.worker(kMain);
    Nanos period = kMillisecond;
    CodeLanguage language; ///< Of the samples that follow.

private:
    int m_chains = 0;
};

/// Frames for a stack, in a library and in Python's own.
QString inLibrary(const QString& function, const QString& file);
QString inPython(const QString& function, const QString& file);

/// After each of `kSteps` steps the host is in each of these for a millisecond, beneath `main` and `step`.
ExplanationPtr explainLoopIn(const QStringList& stacks);

} // namespace nsx::test
