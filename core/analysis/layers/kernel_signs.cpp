#include "core/analysis/layers/kernel_signs.h"

#include "core/analysis/operators/operator_call.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// The number of the group that matched, from 1; or 0.
int groupMatching(const QRegularExpression& alternatives, const QString& text) {
    return std::max(0, alternatives.match(text).lastCapturedIndex());
}

/// By the names that transformers, vLLM and Megatron give their modules. An expert's projections have
/// the MLP's names, and so experts come first in a path.
std::optional<Role> roleOfModule(const QString& name) {
    static const QRegularExpression modules(
        R"((?<![a-z])(?:((?:shared_)?experts?\.)|((?:q|k|v|qkv)_proj|query_key_value|c_attn|linear_qkv))"
        R"(|(o_proj|att(?:n|ention)\.(?:out_proj|c_proj|dense|linear_proj))|((?:gate|up|gate_up)_proj|c_fc|dense_h_to_4h))"
        R"(|(down_proj|mlp\.c_proj|dense_4h_to_h)|(lm_head)))");
    constexpr std::array roles = {Role::Moe, Role::Qkv, Role::AttnOut, Role::MlpUp, Role::MlpDown, Role::LmHead};
    const int group = groupMatching(modules, name);
    return group > 0 ? std::optional(roles[size_t(group - 1)]) : std::nullopt;
}

} // namespace

Arithmetic KernelSigns::arithmeticOf(NameId kernel) {
    // In the order of the enumeration.
    static const QRegularExpression functors(
        R"((_copy_kernel)|(pow_tensor_scalar)|(MeanOps|WelfordOps)|(sqrt_kernel)|((?:Mul|Div)Functor))");
    std::optional<Arithmetic>& known = m_arithmetic[kernel];
    if (!known)
        known = Arithmetic(groupMatching(functors, m_trace.names.text(kernel)));
    return *known;
}

const RangeSigns& KernelSigns::ofRange(NameId range) {
    std::optional<RangeSigns>& known = m_ranges[range];
    if (known)
        return *known;
    constexpr size_t kLongestPath = 200;
    const std::string_view name = m_trace.names[range];
    if (const std::optional<OperatorCall> call = OperatorCall::of(m_trace, range))
        return known.emplace(RangeSigns{.hint = call->hint()});
    return known.emplace(RangeSigns{.role = roleOfModule(toQString(name.substr(0, kLongestPath)))});
}

RangeSigns KernelSigns::around(const Operations& ops, EventId op) {
    // A module's range lies just outside its operators.
    constexpr int kLevels = 6;
    RangeSigns signs;
    if (const RangeRef own = m_trace.operatorOf(ops, op)) {
        signs.hint = ofRange(m_trace.operatorsOf(own.thread).name[own.range]).hint;
        signs.product = signs.hint == Hint::None ? RangeRef() : own;
    }
    RangeRef ref = m_trace.rangeOf(ops, op);
    for (int level = 0; ref && level < kLevels && !signs.role; ++level) {
        signs.role = ofRange(m_trace.nameOf(ref)).role;
        ref.range = m_trace.threads[ref.thread].ranges.parent[ref.range];
    }
    return signs;
}

} // namespace nsx
