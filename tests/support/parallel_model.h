#pragma once

#include "tests/support/export_builder.h"

#include <random>

namespace nsx::test {

/// Ranks that work in step: each runs a GEMM and then an all-reduce, which ends a fixed time after the last has
/// entered.
struct ParallelModel {
    static constexpr const char* kAllReduce = "ncclDevKernel_AllReduce_Sum_bf16_RING_LL";

    std::vector<Worker*> workers;
    Nanos transfer = 20 * kMicrosecond;
    int layers = 4;
    /// By worker, and the number of the layer counted over all steps.
    std::function<Nanos(size_t, int)> gemmTime = [](size_t, int) { return 500 * kMicrosecond; };
    std::function<Nanos(size_t)> scheduleTime = [](size_t) { return 0; };
    QString payload;

    void run(int steps) const {
        for (int step = 0; step < steps; ++step) {
            for (size_t i = 0; i < workers.size(); ++i) {
                workers[i]->push("schedule");
                workers[i]->work(scheduleTime(i) + 1);
                workers[i]->pop();
                workers[i]->push("decode_step");
            }
            for (int layer = 0; layer < layers; ++layer)
                runLayer(step * layers + layer);
            for (Worker* w : workers) {
                w->sync();
                w->pop();
            }
        }
    }

private:
    void runLayer(int layer) const {
        Nanos last = 0;
        for (size_t i = 0; i < workers.size(); ++i)
            last = std::max(last, workers[i]->launch("gemm", gemmTime(i, layer)).end);
        for (Worker* w : workers) {
            w->push("ncclAllReduce", payload);
            w->launch(kAllReduce, last + transfer - w->gpu);
            w->pop();
        }
    }
};

/// Between 0 and `most`, and always the same for one seed.
inline Nanos jitter(int seed, Nanos most) {
    return Nanos(std::mt19937(unsigned(seed))() % uint64_t(most));
}

} // namespace nsx::test
