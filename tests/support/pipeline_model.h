#pragma once

#include "tests/support/parallel_model.h"

namespace nsx::test {

/// Equal stages that pass micro-batches on. A receive is posted as soon as its stage is free.
struct PipelineModel {
    enum Schedule {
        Forward,
        Ring,  ///< The last stage returns its token to the first.
        GPipe, ///< All forward, then all backward.
    };
    static constexpr const char* kSendRecv = "ncclDevKernel_SendRecv";
    static constexpr Nanos kTurn = 2 * kMillisecond;

    /// By stage: its ranks, which share each turn's work and end it with an all-reduce.
    std::vector<std::vector<Worker*>> stages;
    Schedule schedule = Forward;
    int microBatches = 1;
    int turns = 0;

    void run(int steps) {
        const size_t last = stages.size() - 1;
        for (int step = 0; step < steps; ++step) {
            forEachWorker([&](Worker& w) { w.push("step " + QString::number(step)); });
            for (int pass = 0; pass < (schedule == GPipe ? 2 : 1) * microBatches; ++pass) {
                const auto stageAt = [&](size_t i) { return pass < microBatches ? i : last - i; };
                for (size_t i = 0; i <= last; ++i) {
                    work(stageAt(i));
                    if (i < last)
                        handOver(stageAt(i), stageAt(i + 1));
                }
            }
            if (schedule == Ring)
                handOver(last, 0);
            Nanos end = 0;
            forEachWorker([&](Worker& w) { end = std::max(end, w.gpu); });
            forEachWorker([&](Worker& w) {
                w.sync();
                w.pop();
                w.host = schedule == Forward ? end : w.host;
            });
        }
    }

private:
    template <typename Visit>
    void forEachWorker(const Visit& visit) const {
        for (const std::vector<Worker*>& stage : stages) {
            for (Worker* w : stage)
                visit(*w);
        }
    }

    void communicate(const std::vector<Worker*>& workers, const char* kernel) {
        const auto start = [](const Worker* w) { return std::max(w->gpu, w->host + Worker::kLaunchTime); };
        Nanos last = 0;
        for (const Worker* w : workers)
            last = std::max(last, start(w));
        for (Worker* w : workers)
            w->launch(kernel, last + 15 * kMicrosecond + jitter(++turns, 300) - start(w));
    }

    void work(size_t stage) {
        const Nanos time = kTurn + jitter(++turns, 5 * kMicrosecond);
        for (Worker* w : stages[stage])
            w->launch("gemm", time);
        if (stages[stage].size() > 1)
            communicate(stages[stage], ParallelModel::kAllReduce);
    }

    void handOver(size_t from, size_t to) {
        for (size_t i = 0; i < stages[from].size(); ++i)
            communicate({stages[from][i], stages[to][i]}, kSendRecv);
    }
};

} // namespace nsx::test
