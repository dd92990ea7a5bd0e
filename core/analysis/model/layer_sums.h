#pragma once

#include "core/analysis/model/model.h"
#include "core/base/containers/groups.h"

namespace nsx {

/// Kernel time by role, by layer and by place in a layer, summed over steps and ranks.
struct LayerSums {
    struct OfRole {
        Nanos time = 0;
        int64_t kernels = 0;
        int64_t uses = 0;
        int64_t forwardProducts = 0;
        int64_t products = 0;
        Groups<Nanos> byName;
    };
    struct OfNumber {
        int64_t steps = 0;
        Nanos forward = 0;
        Nanos backward = 0;
        Nanos gaps = 0;
        Nanos comm = 0;
    };
    /// The layers that run the same kernels in the same order.
    struct OfOrder {
        int64_t count = 0;
        std::vector<MeanLayer::Kernel> kernels; ///< With their sums.
        Span example;
        bool isExampleTypical = false;

        void add(const OfOrder& other);
    };
    ByRole<OfRole> roles;
    std::vector<OfNumber> numbers;
    Groups<OfOrder> forwardOrders; ///< By a hash of the names.
    Groups<OfOrder> backwardOrders;
    int64_t passes = 0;

    void add(const LayerSums& other);
};

/// `shares` are one rank's. Examples come from the step `typical` where it has them.
LayerSums sumLayers(const Run& run, const std::vector<Model::Share>& shares, const RankLayers::Use* typical);

} // namespace nsx
