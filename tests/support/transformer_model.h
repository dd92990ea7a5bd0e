#pragma once

#include "tests/support/export_builder.h"

#include <random>

namespace nsx::test {

/// A transformer as PyTorch launches it, without labels.
struct TransformerModel {
    enum Task { Generate, Forward, Train };
    enum Syncs { Never, EachStep, EachLayer };

    Task task = Generate;
    Syncs syncs = EachStep;
    int layers = 4;
    int microBatches = 1;
    bool isAttentionFused = true;
    bool isOptimizerFused = true;
    bool usesGraphs = false;
    bool hasBackwardThread = true;
    bool recomputes = false;   ///< Each layer, in the backward pass.
    bool changesShape = false; ///< Each pass has grids and matrix kernels of its own.
    int layerGroup = 0;        ///< Every so many layers, one has another kind of attention.
    int mostExperts = 0;       ///< Each layer runs from one to this many.
    int size = 1;              ///< Scales the kernels' grids and times.
    /// Runs the second half of the layers, and the head. It must be of the same process.
    Worker* secondGpu = nullptr;
    std::mt19937 random{1};

    /// With every choice above made by `seed`, but for the second GPU.
    static TransformerModel drawn(unsigned seed);

    /// Returns the time from the start of its first attention kernel to the end of its last one, on the first GPU.
    Span step(Worker& worker);
};

} // namespace nsx::test
