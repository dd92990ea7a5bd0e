#pragma once

#include "core/analysis/layers/role.h"
#include "core/analysis/names/kernel_hints.h"
#include "core/base/containers/groups.h"
#include "core/trace/trace.h"

namespace nsx {

/// The arithmetic of one of PyTorch's plain kernels, as far as it shows a norm that is written out.
enum class Arithmetic : uint8_t { Other, Cast, Square, Mean, Root, Scale };

/// What the ranges around a launch say of its kernel.
struct RangeSigns {
    std::optional<Role> role; ///< By a module's name.
    Hint hint = Hint::None;   ///< By an operator's: a matrix product, or attention.
    RangeRef product;         ///< That operator, all of whose kernels are one product.
};

/// Reads each name once, when it is first asked for. It belongs to one thread.
class KernelSigns {
public:
    explicit KernelSigns(const Trace& trace) : m_trace(trace) {}

    Arithmetic arithmeticOf(NameId kernel);
    RangeSigns around(const Operations& ops, EventId op);

private:
    const RangeSigns& ofRange(NameId range);

    const Trace& m_trace;
    Groups<std::optional<Arithmetic>> m_arithmetic;
    Groups<std::optional<RangeSigns>> m_ranges;
};

} // namespace nsx
