#include "core/analysis/model/demand.h"
#include "core/analysis/operators/operator_call.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

struct ShapeSample {
    Nanos time = 0;
    Nanos knownTime = 0;
    double bytes = 0;
    double flops = 0;
};

/// The operator that launched `op`, or the one just around that, and its work.
std::optional<std::pair<RangeRef, OperatorWork>> workAround(const Trace& trace, const Operations& ops, EventId op) {
    RangeRef ref = trace.operatorOf(ops, op);
    for (int level = 0; ref && level < 2; ++level) {
        const NestedEvents& operators = trace.operatorsOf(ref.thread);
        const std::optional<OperatorCall> call = OperatorCall::of(trace, operators.name[ref.range]);
        if (const std::optional<OperatorWork> work = call ? call->work() : std::nullopt)
            return std::pair(ref, *work);
        ref.range = operators.parent[ref.range];
    }
    return std::nullopt;
}

void addStep(const Run& run, Model::Share share, ByRole<ShapeSample>& samples) {
    const Operations& ops = run.trace.devices[share.rank].ops;
    Groups<bool> isCounted;
    Groups<std::optional<std::optional<NumberType>>> types;
    for (EventId op = share.use->first; op < share.use->last; ++op) {
        if (ops.isTransfer(op))
            continue;
        const Role role = run.layers[share.rank].roles[op];
        samples[role].time += ops.workTime(op);
        const auto found = workAround(run.trace, ops, op);
        if (!found)
            continue;
        auto& known = types[ops.name[op]];
        // Sizes come without types. A product that does not name its own is most likely in 16 bits.
        const std::optional<NumberType> type =
            known ? *known : known.emplace(numberTypeOf(run.trace.names.text(ops.name[op])));
        if (!type && !isProduct(role))
            continue;
        samples[role].knownTime += ops.workTime(op);
        if (!std::exchange(isCounted[pairKey(found->first.thread, found->first.range)], true)) {
            const bool hasOneWeight = isProduct(role) && role != Role::Moe && role != Role::Attention;
            samples[role].bytes += (found->second.elements - (hasOneWeight ? found->second.repeated : 0)) *
                                   bytesOf(type.value_or(NumberType::Half)).value_or(2);
            samples[role].flops += found->second.flops;
        }
    }
}

} // namespace

std::optional<Demands> demandsByShapes(const Run& run, const Model& model) {
    constexpr size_t kMostSteps = 8;
    ByRole<ShapeSample> samples;
    const size_t count = std::min(kMostSteps, model.shares.size());
    for (size_t i = 0; i < count && (i == 0 || samples[Role::Qkv].knownTime > 0); ++i)
        addStep(run, model.shares[(2 * i + 1) * model.shares.size() / (2 * count)], samples);

    Demands demands = {.knowsTokens = true};
    for (const RoleStats& stats : model.roles) {
        const ShapeSample& sample = samples[stats.role];
        if (sample.time == 0 ||
            double(sample.time - sample.knownTime) > thresholds::kUnknownWorkShare * double(sample.time))
            continue;
        const double scale = stats.time / double(sample.time);
        demands.roles[stats.role] = {sample.bytes * scale, sample.flops * scale, stats.repeats(),
                                     numberTypeOf(run.trace.names.text(stats.topKernel)).value_or(NumberType::Half)};
    }
    demands.assumptions << "Bytes and FLOPs follow from the sizes that the operators recorded, with each tensor moved "
                           "once. Attention with as many queries as keys is taken to be causal.";
    return demands.roles[Role::Qkv].flops ? std::optional(demands) : std::nullopt;
}

} // namespace nsx
