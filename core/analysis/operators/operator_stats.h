#pragma once

#include "core/analysis/operators/operator_call.h"
#include "core/trace/trace.h"

namespace nsx {

/// The calls of one operator, or of one operator with one set of sizes, in all processes.
struct OperatorStats {
    OperatorCall call; ///< Points into the trace's names.
    int64_t calls = 0;
    Nanos host = 0;
    Nanos selfGpu = 0; ///< Of what it launched outside any inner operator.
    Nanos gpu = 0; ///< At any depth. As in PyTorch, an operator inside its namesake counts again; a module does not.
    std::optional<OperatorWork> work;
};

/// Of the calls that start in `spans`, by their own GPU time and then by all of it.
std::vector<OperatorStats> operatorStats(const Trace& trace, const Spans& spans, bool isByShape);

} // namespace nsx
