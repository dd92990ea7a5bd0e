#pragma once

#include "core/analysis/names/engines.h"

namespace nsx {

/// One rank's step as labels or repetition suggest it, before it is placed on the GPU's clock.
struct StepDraft {
    Span label;         ///< On the host: the range, or from the first launch to the last.
    size_t ordinal = 0; ///< The same on all the ranks of its process.
    EventId firstOp = kNone;
    Nanos lastKernelEnd = INT64_MIN;
    int64_t kernels = 0;
    StepWork work;
    bool isNamedWarmup = false;
    /// Without a label to say so, it looks like the prefill of a new request.
    bool opensRequest = false;
    /// It is the first of another model.
    bool opensPhase = false;
    /// Something that is no step lies before it, so it does not begin where the last one ended.
    bool followsBreak = false;

    void own(const Operations& ops, EventId op) {
        firstOp = std::min(firstOp, op);
        if (!ops.isTransfer(op)) {
            ++kernels;
            lastKernelEnd = std::max(lastKernelEnd, ops.end[op]);
        }
    }
};
using StepDrafts = std::vector<StepDraft>;

} // namespace nsx
