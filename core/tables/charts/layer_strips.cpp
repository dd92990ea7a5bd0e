#include "core/tables/charts/layer_strips.h"

#include "core/base/format.h"

namespace nsx {
namespace {

double kernelTimeOf(const MeanLayer& layer) {
    double time = 0;
    for (const MeanLayer::Kernel& kernel : layer.kernels)
        time += kernel.time;
    return time;
}

/// Beside such gaps, most kernels are too thin to see.
bool hasLongGaps(const MeanLayer& layer) {
    return 3 * kernelTimeOf(layer) < 2 * layer.length();
}

/// `scale` is the time that the full width stands for.
LayerStrips::Strip stripOf(const Trace& trace, const MeanLayer& layer, const Message& title, bool hasGaps,
                           double scale) {
    LayerStrips::Strip strip = {title};
    for (const MeanLayer::Kernel& kernel : layer.kernels) {
        const double start = strip.length + (hasGaps ? kernel.gapBefore : 0);
        strip.length = start + kernel.time;
        const LayerStrips::Extent extent = {ratio(start, scale), ratio(strip.length, scale)};
        const QString name = trace.names.text(kernel.name);
        EventFilter events = kernel.role ? EventFilter::ofRole(*kernel.role) : EventFilter{EventFilter::Name, name};
        events.span = layer.example;
        strip.kernels.push_back({extent, kernel, name, events});
        const QString label = kernel.role ? roleKey(*kernel.role) : categoryKey(kernel.category);
        if (strip.bands.empty() || strip.bands.back().label != label)
            strip.bands.push_back({extent, label});
        strip.bands.back().extent.to = extent.to;
        strip.bands.back().time += kernel.time;
    }
    return strip;
}

} // namespace

LayerStrips layerStrips(const Analysis& analysis) {
    if (!analysis.model)
        return {};
    const Trace& trace = analysis.trace();
    const MeanLayer& forward = analysis.model->forward;
    const MeanLayer& backward = analysis.model->backward;
    const double scale = std::max(forward.length(), backward.length());
    const Message title = backward.kernels.empty() ? Message::tr("A layer") : Message::tr("Forward");
    LayerStrips made = {{stripOf(trace, forward, title, true, scale)}};
    if (!backward.kernels.empty()) {
        made.strips.push_back(stripOf(trace, backward, Message::tr("Backward"), true, scale));
    } else if (hasLongGaps(forward)) {
        made.strips.push_back(stripOf(trace, forward, Message::tr("No gaps"), false, kernelTimeOf(forward)));
        for (size_t i = 0; i < forward.kernels.size(); ++i)
            made.joins.push_back(
                {made.strips[0].kernels[i].extent, made.strips[1].kernels[i].extent, forward.kernels[i]});
    }
    return made;
}

LayerStrips layerStrips(const Comparison& comparison) {
    if (!comparison.models)
        return {};
    const MeanLayer& a = comparison.models->baseline.forward;
    const MeanLayer& b = comparison.models->candidate.forward;
    const bool hasGaps = !hasLongGaps(a) && !hasLongGaps(b);
    const double scale = hasGaps ? std::max(a.length(), b.length()) : std::max(kernelTimeOf(a), kernelTimeOf(b));
    const Message title = hasGaps ? Message::tr("%1, a layer") : Message::tr("%1, no gaps");
    LayerStrips made = {{stripOf(comparison.baseline->analysis.trace(), a, title.with(QString("A")), hasGaps, scale),
                         stripOf(comparison.candidate->analysis.trace(), b, title.with(QString("B")), hasGaps, scale)}};
    const auto extentOf = [](const LayerStrips::Strip& strip, ModelPair::Kernels kernels) {
        return LayerStrips::Extent{strip.kernels[kernels.first].extent.from, strip.kernels[kernels.last - 1].extent.to};
    };
    for (const ModelPair::Match& match : comparison.models->matches) {
        if (!match.baseline.empty() && !match.candidate.empty()) {
            made.joins.push_back({extentOf(made.strips[0], match.baseline), extentOf(made.strips[1], match.candidate),
                                  a.kernels[match.baseline.first]});
        }
    }
    return made;
}

} // namespace nsx
