#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

struct FunctionStats {
    FunctionId function;
    int line = 0; ///< That of most of its time. Frames give its first.
    // Over all threads, sleeping ones too. Frames have no samples.
    std::optional<int64_t> selfSamples;
    std::optional<int64_t> totalSamples;
    double selfTime = 0;
    double totalTime = 0;
    /// The mean rank's idle time in the analysis window, while the thread that it waited for was in the function.
    double idle = 0;
    double ownIdle = 0; ///< Of that, with no deeper frame that can be blamed.
};

/// The functions that were seen within `spans`, by their own idle time and then by their own time.
std::vector<FunctionStats> functionStats(const Analysis& analysis, const Spans& spans);

/// Calls `visit(stack, time, sample)` for what the thread was seen in during `span`. `sample` is null for a frame.
void forEachStack(const Run& run, ThreadId id, CodeLanguage language, Span span,
                  const std::function<void(StackId, Nanos, const StackSample*)>& visit);

} // namespace nsx
