#include "core/compare/alignment.h"

#include <algorithm>

namespace nsx {
namespace {

bool layerHolds(const Explanation& side, const Model& model, const EventFilter& filter) {
    return std::any_of(model.forward.kernels.begin(), model.forward.kernels.end(),
                       [&](const MeanLayer::Kernel& kernel) {
                           switch (filter.by) {
                           case EventFilter::OfRole: return kernel.role == filter.role;
                           case EventFilter::Category: return kernel.category == filter.part;
                           case EventFilter::Name: return side.analysis.trace().names.text(kernel.name) == filter.text;
                           default: return false;
                           }
                       });
}

} // namespace

Alignment medianSteps(const Comparison& comparison) {
    const auto medianStep = [](const Explanation& side, const ClassStats* steps) {
        return steps ? side.analysis.step(steps->typical).span : side.analysis.bounds;
    };
    return {medianStep(*comparison.baseline, comparison.basis().baselineSteps),
            medianStep(*comparison.candidate, comparison.basis().candidateSteps)};
}

std::optional<Alignment> sameLayers(const Comparison& comparison) {
    if (!comparison.models)
        return std::nullopt;
    const std::vector<LayerTime>& a = comparison.models->baseline.layers;
    const std::vector<LayerTime>& b = comparison.models->candidate.layers;
    // From the middle on, as the first layers often differ from the rest.
    const size_t shared = std::min(a.size(), b.size());
    for (size_t number = shared / 2; number < shared; ++number) {
        if (!a[number].example.empty() && !b[number].example.empty())
            return Alignment{a[number].example, b[number].example};
    }
    return std::nullopt;
}

Alignment alignmentFor(const Comparison& comparison, const EventFilter& filter) {
    const std::optional<ModelPair>& models = comparison.models;
    const bool isInLayer = models && (layerHolds(*comparison.baseline, models->baseline, filter) ||
                                      layerHolds(*comparison.candidate, models->candidate, filter));
    return (isInLayer ? sameLayers(comparison) : std::nullopt).value_or(medianSteps(comparison));
}

} // namespace nsx
