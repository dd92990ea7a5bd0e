#pragma once

#include "core/analysis/names/kernel_hints.h"
#include "core/trace/trace.h"

#include <optional>
#include <string_view>

namespace nsx {

/// What an operator must do, by the sizes of its arguments.
struct OperatorWork {
    double flops = 0;
    double elements = 0; ///< Read and written, each once. Sizes come without types.
    /// Of those, the second operand's in all but the first product of a batch. One weight may stand for them all.
    double repeated = 0;
};

/// A range that PyTorch, or a profiler, has put around an operator, a function or a module. It points into the name.
struct OperatorCall {
    std::string_view name;  ///< "aten::mm", "torch.nn.modules.Linear.forward"
    std::string_view sizes; ///< "[[8, 2048], [2048, 512]]", or empty where they were not recorded.

    /// Nothing for any other range.
    static std::optional<OperatorCall> parse(std::string_view range);
    /// Nothing unless the name is borne by one of Trace::operatorsOf that is an operator.
    static std::optional<OperatorCall> of(const Trace& trace, NameId name);

    bool isOperator() const { return !name.starts_with("torch."); }
    /// "operator", "module" or "function". The window translates it.
    const char* kind() const;
    /// Whether the kernels that it launches itself are a matrix product or attention.
    Hint hint() const;
    /// Only for an operator that launches its kernels itself, so that no work counts twice: `aten::mm` has it, and
    /// `aten::linear` has not.
    std::optional<OperatorWork> work() const;
};

} // namespace nsx
