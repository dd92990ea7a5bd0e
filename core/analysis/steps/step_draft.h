#pragma once

#include "core/analysis/names/engines.h"

namespace nsx {

/// One rank's step as labels or repetition suggest it, before it is placed on the GPU's clock.
struct StepDraft {
    Span label; ///< On the host: the range, or from the first launch to the last.
    EventId firstOp = kNone;
    Nanos lastKernelEnd = INT64_MIN;
    int64_t kernels = 0;
    StepWork work;

    void own(const Operations& ops, EventId op) {
        firstOp = std::min(firstOp, op);
        if (!ops.isTransfer(op)) {
            ++kernels;
            lastKernelEnd = std::max(lastKernelEnd, ops.end[op]);
        }
    }
};
using StepDrafts = std::vector<StepDraft>;

/// When the host asked for `op`; where that was not recorded, when it started.
inline Nanos launchTime(const Trace& trace, const Operations& ops, EventId op) {
    return ops.launch[op] == kNone ? ops.start[op] : trace.threads[ops.thread[op]].calls.start[ops.launch[op]];
}

} // namespace nsx
