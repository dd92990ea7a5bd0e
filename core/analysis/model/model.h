#pragma once

#include "core/analysis/run.h"

namespace nsx {

struct ClassStats;

/// What a role must move and compute in a step, set against the GPU's peaks. Each figure may be unknown.
struct RoleLimit {
    std::optional<double> bytes;
    std::optional<double> flops;
    std::optional<double> peakTflops; ///< For its type of numbers.
    /// The longer of its bytes at the peak bandwidth and its arithmetic at the peak rate.
    std::optional<double> floor;
    bool isOfArithmetic = false; ///< Which of the two that is.
};

/// One role in a step, over all layers, as the mean over the ranks.
struct RoleStats {
    Role role = Role::Other;
    double time = 0;
    double kernels = 0;
    NameId topKernel;
    /// As in Layout.
    double uses = 0;
    double forwardProducts = 0;
    double products = 0;
    RoleLimit limit;

    /// 1 in inference, 3 in training, and 4 where the forward pass is run again.
    double repeats() const { return forwardProducts > 0 ? std::max(1.0, products / forwardProducts) : 1; }
    std::optional<double> gbps() const { return limit.bytes ? std::optional(*limit.bytes / time) : std::nullopt; }
    std::optional<double> tflops() const;
    std::optional<double> percentOfPeak() const {
        return limit.floor ? std::optional(100 * *limit.floor / time) : std::nullopt;
    }
};

/// The mean of the layers that have the commonest order of kernels.
struct MeanLayer {
    struct Kernel {
        NameId name;
        Part category = Part::Other;
        std::optional<Role> role;
        double time = 0;
        double gapBefore = 0;
    };
    std::vector<Kernel> kernels;
    double share = 0; ///< Of the layers in that direction.
    Span example;

    double length() const;
};

/// One layer's part of a step, as the mean over the ranks.
struct LayerTime {
    double forward = 0; ///< Kernel time.
    double backward = 0;
    double gaps = 0;
    double comm = 0; ///< The part of its kernel time that is collectives, and so may be another rank's fault.
    Span example;
    bool isOdd = false; ///< It computes for far longer than most layers.

    double kernelTime() const { return forward + backward; }
    double computeTime() const { return kernelTime() - comm; }
};

/// The step as a whole against the GPU's peaks.
struct StepLimits {
    std::optional<double> floor;
    std::optional<double> mbuPercent;
    std::optional<double> mfuPercent;
    std::optional<double> peakGbps;
    bool isFromShapes = false;
    bool knowsTokens = false;
    QStringList assumptions;
    QString problem; ///< Inputs that contradict the trace, as prose.
    Message lack;    ///< What would give more figures.
};

/// The layers and roles in the steps of one class.
struct Model {
    /// One rank's part in one step.
    struct Share {
        RankId rank;
        const RankLayers::Use* use = nullptr;
    };
    StepClass kind = StepClass::Common;
    std::vector<Share> shares; ///< Those with layers, which all figures are of.
    Share example;             ///< In the typical step.
    double coverage = 1;       ///< Their part of the class's.

    Index depth = 0; ///< Over all stages of a pipeline.
    Index stages = 1;
    double passes = 1; ///< Micro-batches a step.
    bool hasRoles = false;
    bool hasBackward = false;
    double stepTime = 0;
    double kernelTime = 0;
    std::vector<RoleStats> roles;  ///< Longest first. They sum to the kernel time.
    std::vector<LayerTime> layers; ///< Those of one rank.
    MeanLayer forward;
    MeanLayer backward;
    StepLimits limits;

    /// Null where no kernel has that role.
    const RoleStats* find(Role role) const;
    /// The mean layer's kernel time, in both directions and all micro-batches.
    double layerTime() const;
};

inline const Layout& layoutOf(const Run& run, Model::Share share) {
    return run.layers[share.rank].layouts[share.use->layout];
}

/// How many ranks share each layer's weights. Nothing where the others are not in the trace.
std::optional<Index> sharingRanks(const Run& run, Model::Share share);

/// Whether what the user says of the model is about steps of that class.
bool areOptionsOf(const Run& run, StepClass kind);

/// The tokens of a step: as the user says, else as the labels do.
std::optional<double> tokensOf(const Run& run, const ClassStats& steps);

/// Nothing where most of the steps have no layers. One pass over their kernels.
std::optional<Model> describeModel(const Run& run, const ClassStats& steps);

} // namespace nsx
