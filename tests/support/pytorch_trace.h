#pragma once

#include "core/base/json.h"
#include "tests/support/fixtures.h"

namespace nsx::test {

/// A trace of PyTorch's profiler, written event by event. Times are microseconds.
struct PytorchTrace {
    Json keys = {{"schemaVersion", 1},
                 {"deviceProperties", Json::array({{{"id", 0}, {"name", "Test GPU"}}})},
                 {"baseTimeNanoseconds", 1'790'857'026'000'000'000}};
    Json events = Json::array();
    int pid = 40;
    int correlation = 0;

    Json& span(const char* category, const std::string& name, double start, double length,
               const Json& arguments = Json::object()) {
        return events.emplace_back(Json{{"ph", "X"},
                                        {"cat", category},
                                        {"name", name},
                                        {"pid", pid},
                                        {"tid", pid},
                                        {"ts", start},
                                        {"dur", length},
                                        {"args", arguments}});
    }
    /// Of the latest call.
    Json& onGpu(const char* category, const std::string& name, double start, double length, int stream = 7) {
        Json& event =
            span(category, name, start, length, {{"device", 0}, {"stream", stream}, {"correlation", correlation}});
        event.update({{"pid", 0}, {"tid", stream}});
        return event;
    }
    Json& call(const std::string& name, double start, double length = 4) {
        return span("cuda_runtime", name, start, length, {{"correlation", ++correlation}});
    }
    /// A call of 4 µs at `start`, and its kernel 5 µs later.
    Json& launch(const std::string& kernel, double start, double length) {
        call("cudaLaunchKernel", start);
        return onGpu("kernel", kernel, start + 5, length);
    }

    /// An `indent` of -1 puts all on one line.
    QByteArray text(int indent = 1) const {
        Json all = keys;
        all["traceEvents"] = events;
        return QByteArray::fromStdString(all.dump(indent));
    }
    QString write() const { return scratchFile("t.json", text()); }
    RunPtr open() const { return openPath(write()); }
};

/// Steps of 100 µs, each a label around an operator that launches one GEMM of 60 µs.
inline PytorchTrace pytorchSteps(int count, double first = 1'000) {
    PytorchTrace trace;
    for (int step = 0; step < count; ++step) {
        const double start = first + 100 * step;
        trace.span("user_annotation", "ProfilerStep#" + std::to_string(step), start, 99);
        trace.span("cpu_op", "aten::mm", start + 1, 10, {{"Input Dims", {{2, 3}, {3, 5}}}});
        trace.launch("gemm", start + 3, 60)["args"]["grid"] = {4, 2, 1};
    }
    return trace;
}

} // namespace nsx::test
