#include "tests/support/sampled_loop.h"

#include "core/base/json.h"

namespace nsx::test {
namespace {

struct WrittenFrame {
    QString function;
    QString file;
    int line = 1;
};

/// From the innermost out, as nsys lists them.
std::vector<WrittenFrame> framesIn(const QString& stack) {
    static const QRegularExpression parts(R"(\A(.*?)(?:@(.*?))?(?::(\d+))?\z)");
    std::vector<WrittenFrame> frames;
    for (const QString& text : stack.split(" > ")) {
        const QRegularExpressionMatch match = parts.match(text);
        frames.insert(frames.begin(),
                      {match.captured(1), match.captured(2).isEmpty() ? "/home/ann/job/app.py" : match.captured(2),
                       std::max(1, match.captured(3).toInt())});
    }
    return frames;
}

} // namespace

SampledLoop::SampledLoop(CodeLanguage sampledIn) : language(sampledIn) {
    worker.nameDomain(1, "Python Periodic Sampling");
    worker.nameDomain(kGilDomain, "GIL Trace");
}

void SampledLoop::runGpu(const QString& stack) {
    const Nanos start = worker.host;
    worker.push("step");
    worker.launch("gemm", kGpuTime - Worker::kLaunchTime - kMicrosecond);
    worker.sync();
    worker.pop();
    sample(kMain, {start, worker.host}, stack);
}

Span SampledLoop::work(Nanos duration, const QString& stack, const QString& state) {
    const Span span = {worker.host, worker.host + duration};
    worker.work(duration);
    sample(kMain, span, stack, state);
    return span;
}

QString SampledLoop::payload(const QString& stack, const QString& state) {
    Json frames = Json::array();
    for (const WrittenFrame& frame : framesIn(stack))
        frames.push_back({{"Function", builder.stringId(frame.function.toHtmlEscaped())},
                          {"File", builder.stringId(frame.file)},
                          {"Line", frame.line}});
    return QString::fromStdString(Json{
        {"Python Periodic Sampling", {{"Thread state", state}, {"Frames count", frames.size()}, {"Frames", frames}}}}
                                      .dump());
}

int SampledLoop::addChain(const QString& table, const QString& stack) {
    ++m_chains;
    int depth = 0;
    for (const WrittenFrame& frame : framesIn(stack))
        builder.insert(table, "id, stackDepth, symbol, module",
                       {m_chains, depth++, builder.stringId(frame.function), builder.stringId(frame.file)});
    return m_chains;
}

void SampledLoop::sample(int tid, Span span, const QString& stack, const QString& state) {
    const qint64 globalTid = worker.globalPid() | tid;
    const Nanos first = (span.start + period / 2 - 1) / period * period + period / 2;
    for (qint64 time = first; !stack.isEmpty() && time < span.end; time += period) {
        if (language == CodeLanguage::Python)
            builder.insert("NVTX_EVENTS", "start, eventType, globalTid, domainId, jsonText",
                           {time, 34, globalTid, 1, payload(stack, state)});
        else
            builder.insert("COMPOSITE_EVENTS", "id, start, globalTid, threadState, cpuCycles",
                           {addChain("SAMPLING_CALLCHAINS", stack), time, globalTid, state == "Running" ? 1 : 7, 1});
    }
}

void SampledLoop::gil(int tid, const QString& name, Span span) {
    worker.onThread(tid).range(name, span, {}, kGilDomain);
    worker.onThread(kMain);
}

void SampledLoop::nameThread(int tid, const QString& name) {
    builder.insert("ThreadNames", "nameId, globalTid", {builder.stringId(name), worker.globalPid() | tid});
}

void SampledLoop::repeat(int steps, const std::function<void(int)>& between) {
    for (int step = 0; step < steps; ++step) {
        runGpu(language == CodeLanguage::Python ? "main > step:20" : "main@/opt/app > step@/opt/app");
        between(step);
    }
    runGpu(language == CodeLanguage::Python ? "main > step:20" : "main@/opt/app > step@/opt/app");
}

QString inLibrary(const QString& function, const QString& file) {
    return function + "@/venv/lib/python3.12/site-packages/" + file;
}

QString inPython(const QString& function, const QString& file) {
    return function + "@/usr/lib/python3.12/" + file;
}

ExplanationPtr explainLoopIn(const QStringList& stacks) {
    SampledLoop loop;
    loop.repeat(SampledLoop::kSteps, [&](int) {
        for (const QString& stack : stacks)
            loop.work(kMillisecond, "main > step:30" + (stack.isEmpty() ? stack : " > " + stack));
    });
    return loop.explained();
}

} // namespace nsx::test
