#include "core/analysis/operators/operator_blame.h"

#include "core/analysis/operators/operator_call.h"
#include "core/base/format.h"
#include "core/trace/innermost.h"

namespace nsx {

void OperatorBlame::add(const Trace& trace, const NestedEvents& operators, EventId innermost, Nanos time) {
    // The bound keeps this linear.
    constexpr int kLevels = 16;
    m_all += time;
    EventId blamed = innermost;
    EventId outer = innermost;
    for (int level = 0; outer != kNone && level < kLevels; ++level, outer = operators.parent[outer])
        blamed = trace.names[operators.name[outer]].starts_with("aten::") ? outer : blamed;
    if (blamed != kNone)
        m_byName[operators.name[blamed]] += time;
}

void OperatorBlame::addCall(const Trace& trace, ThreadId thread, EventId call, Nanos time) {
    const Thread& caller = trace.threads[thread];
    add(trace, caller.operators, call == kNone || caller.operators.empty() ? kNone : caller.calls.inOperator[call],
        time);
}

void OperatorBlame::addHostTime(const Trace& trace, ThreadId thread, Span span) {
    const NestedEvents& operators = trace.threads[thread].operators;
    forEachInnermost(operators, span, [&](Span piece, EventId inner) { add(trace, operators, inner, piece.length()); });
}

std::optional<OperatorBlame::Top> OperatorBlame::top(const Trace& trace) const {
    std::map<std::string_view, Nanos> byOperator;
    for (const auto& [name, time] : m_byName)
        byOperator[OperatorCall::of(trace, NameId(name)).value_or(OperatorCall()).name] += time;
    for (const auto& [name, time] : byOperator) {
        if (2 * time > m_all)
            return Top{toQString(name), ratio(double(time), double(m_all))};
    }
    return std::nullopt;
}

} // namespace nsx
