#include "core/analysis/model/model.h"

#include "core/analysis/analysis.h"
#include "core/analysis/model/gpu_peaks.h"
#include "core/analysis/model/layer_sums.h"
#include "core/analysis/model/limits.h"
#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

/// On each rank, the steps that have its usual depth. Roles win over a bare block.
std::vector<std::vector<Model::Share>> sharesWithLayers(const Run& run, const ClassStats& steps) {
    std::vector<bool> isChosen(run.steps.list.size());
    for (const size_t step : steps.steps)
        isChosen[step] = true;
    std::vector<std::vector<Model::Share>> byWorker;
    for (const RankId rank : run.workers) {
        Groups<std::vector<Model::Share>> byDepth;
        for (const RankLayers::Use& use : run.layers[rank].uses) {
            if (const Layout& layout = layoutOf(run, {rank, &use}); isChosen[use.step] && layout.depth > 0)
                byDepth[pairKey(layout.hasRoles, layout.depth)].push_back({rank, &use});
        }
        if (!byDepth.empty())
            byWorker.push_back(byDepth.largest([](const auto& shares) { return shares.size(); }, 1).front()->value);
    }
    const auto isBare = [&](const auto& shares) { return !layoutOf(run, shares.front()).hasRoles; };
    if (!std::all_of(byWorker.begin(), byWorker.end(), isBare))
        std::erase_if(byWorker, isBare);
    return byWorker;
}

/// Only a pipeline's last stage samples or has a loss, so there are as many copies of the model as ranks that do.
/// Under tensor parallelism, one rank may sample for its whole group.
void addDepth(Model& model, const Run& run, const std::vector<std::vector<Model::Share>>& byWorker) {
    Index all = 0;
    Index deepest = 0;
    Index heads = 0;
    Index sharing = 1;
    for (const std::vector<Model::Share>& shares : byWorker) {
        const Layout& layout = layoutOf(run, shares.front());
        all += layout.depth;
        sharing = std::max(sharing, sharingRanks(run, shares.front()).value_or(1));
        deepest = std::max(deepest, layout.depth);
        heads += layout.uses[Role::Sampling] + layout.uses[Role::Loss] > 0 ? 1 : 0;
    }
    const Index copies = heads > 0 ? std::max(heads, sharing) : Index(byWorker.size());
    model.depth = std::max(deepest, all / copies);
    model.stages = std::max<Index>(1, Index(byWorker.size()) / copies);
}

void addRoles(Model& model, const LayerSums& sums) {
    const auto count = double(model.shares.size());
    for (const Role role : kRoles) {
        const LayerSums::OfRole& sum = sums.roles[role];
        model.kernelTime += double(sum.time) / count;
        if (sum.time > 0 && model.hasRoles) {
            const NameId top(sum.byName.largest([](Nanos time) { return time; }, 1).front()->key);
            model.roles.push_back({role, double(sum.time) / count, double(sum.kernels) / count, top,
                                   double(sum.uses) / count, double(sum.forwardProducts) / count,
                                   double(sum.products) / count});
        }
    }
    std::stable_sort(model.roles.begin(), model.roles.end(), [](auto& a, auto& b) { return a.time > b.time; });
}

void addLayerTimes(const Run& run, Model& model, const LayerSums& sums) {
    std::vector<double> times;
    for (const LayerSums::OfNumber& sum : sums.numbers) {
        const auto count = double(sum.steps);
        model.layers.push_back({double(sum.forward) / count, double(sum.backward) / count, double(sum.gaps) / count,
                                double(sum.comm) / count});
        times.push_back(model.layers.back().computeTime());
    }
    const double median = medianOf(times);
    for (LayerTime& layer : model.layers)
        layer.isOdd = layer.computeTime() > thresholds::kOddLayerFactor * median;
    const Operations& ops = run.trace.devices[model.example.rank].ops;
    for (const Layout::Layer& layer : layoutOf(run, model.example).layers) {
        if (Span& example = model.layers[layer.number].example; example.empty())
            example = spanOfLayer(ops, *model.example.use, layer);
    }
}

MeanLayer meanLayer(const Run& run, const Model& model, const Groups<LayerSums::OfOrder>& orders) {
    if (orders.empty())
        return {};
    const LayerSums::OfOrder& order = orders.largest([](const auto& sum) { return sum.count; }, 1).front()->value;
    MeanLayer mean = {order.kernels, 0, order.example};
    for (MeanLayer::Kernel& kernel : mean.kernels) {
        kernel.category = run.traits.category(kernel.name);
        kernel.role = model.hasRoles ? kernel.role : std::nullopt;
        kernel.time /= double(order.count);
        kernel.gapBefore /= double(order.count);
    }
    int64_t all = 0;
    for (const auto& entry : orders)
        all += entry.value.count;
    mean.share = double(order.count) / double(all);
    return mean;
}

/// The class with the most steps after warm-up, whatever the analysis window.
StepClass mainClassOf(const Run& run) {
    std::array<size_t, kStepClassCount> counts{};
    for (const Step& step : run.steps.list)
        counts[size_t(step.kind)] +=
            step.isWarmup || (step.kind == StepClass::Other && run.traits.isTraining()) ? 0 : 1;
    return StepClass(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

} // namespace

bool areOptionsOf(const Run& run, StepClass kind) {
    return run.modelInputs.options.kind.value_or(mainClassOf(run)) == kind;
}

std::optional<double> tokensOf(const Run& run, const ClassStats& steps) {
    const std::optional<double> given = run.modelInputs.options.tokens;
    return given && areOptionsOf(run, steps.kind) ? given : steps.tokensAStep;
}

std::optional<double> RoleStats::tflops() const {
    return limit.flops ? std::optional(*limit.flops / time / kFlopsANanosecond) : std::nullopt;
}

double MeanLayer::length() const {
    double sum = 0;
    for (const Kernel& kernel : kernels)
        sum += kernel.time + kernel.gapBefore;
    return sum;
}

const RoleStats* Model::find(Role role) const {
    const auto found =
        std::find_if(roles.begin(), roles.end(), [role](const RoleStats& one) { return one.role == role; });
    return found == roles.end() ? nullptr : &*found;
}

double Model::layerTime() const {
    double sum = 0;
    for (const LayerTime& layer : layers)
        sum += layer.kernelTime();
    return ratio(sum, double(layers.size()));
}

std::optional<Index> sharingRanks(const Run& run, Model::Share share) {
    const std::optional<Index> summing = layoutOf(run, share).summing;
    if (!summing)
        return 1;
    const Collective* collective =
        run.collectives.of(*run.collectives.calls[share.rank].find(EventId(share.use->first + *summing)));
    return collective && collective->isSizeSure ? std::optional<Index>(collective->size) : std::nullopt;
}

std::optional<Model> describeModel(const Run& run, const ClassStats& steps) {
    const std::vector<std::vector<Model::Share>> byWorker = sharesWithLayers(run, steps);
    Model model = {.kind = steps.kind};
    for (const std::vector<Model::Share>& shares : byWorker)
        model.shares.insert(model.shares.end(), shares.begin(), shares.end());
    model.coverage = ratio(double(model.shares.size()), double(steps.shares));
    if (2 * model.coverage < 1)
        return std::nullopt;
    const auto distance = [&](Model::Share share) {
        return std::abs(int64_t(share.use->step) - int64_t(steps.typical));
    };
    model.example = *std::min_element(byWorker.front().begin(), byWorker.front().end(),
                                      [&](Model::Share a, Model::Share b) { return distance(a) < distance(b); });
    addDepth(model, run, byWorker);
    model.hasRoles = layoutOf(run, model.example).hasRoles;

    LayerSums sums;
    for (const LayerSums& own :
         parallelMap(byWorker.size(), [&](size_t i) { return sumLayers(run, byWorker[i], model.example.use); }))
        sums.add(own);
    model.passes = double(sums.passes) / double(model.shares.size());
    for (const Model::Share share : model.shares)
        model.stepTime += run.steps.list[share.use->step].duration() / double(model.shares.size());
    addRoles(model, sums);
    model.hasBackward = std::any_of(model.roles.begin(), model.roles.end(),
                                    [](const RoleStats& role) { return role.products > role.forwardProducts; });
    addLayerTimes(run, model, sums);
    model.forward = meanLayer(run, model, sums.forwardOrders);
    model.backward = meanLayer(run, model, sums.backwardOrders);
    if (model.hasRoles)
        addLimits(run, steps, model);
    return model;
}

} // namespace nsx
