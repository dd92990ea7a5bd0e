#pragma once

#include "core/compare/comparison.h"

namespace nsx {

/// Mean layers as rows of kernels, for the window and for report.html. Positions are shares of the full width.
struct LayerStrips {
    struct Extent {
        double from = 0;
        double to = 0;
    };
    struct Kernel {
        Extent extent;
        MeanLayer::Kernel mean;
        QString name;
        EventFilter events;
    };
    /// Kernels in a row that have one role or, without roles, one category.
    struct Band {
        Extent extent;
        QString label;
        double time = 0;
    };
    struct Strip {
        Message title;
        double length = 0;
        std::vector<Kernel> kernels;
        std::vector<Band> bands;
    };
    /// The same part of the first strip and of the second.
    struct Join {
        Extent above;
        Extent below;
        MeanLayer::Kernel like; ///< Whose colour it bears.
    };
    std::vector<Strip> strips;
    std::vector<Join> joins;
};

/// The mean layer as it ran. Under it, the backward layer or, where the gaps are long, the same without them.
LayerStrips layerStrips(const Analysis& analysis);
/// The baseline's over the candidate's, on one scale.
LayerStrips layerStrips(const Comparison& comparison);

} // namespace nsx
