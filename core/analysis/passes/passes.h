#pragma once

#include "core/analysis/passes/rhythm.h"

namespace nsx {

/// The ways through a model, from its embedding to its head.
struct Passes {
    std::vector<Stretch> list; ///< In order, and without holes. The first and the last may be cut off.
    bool isSure = false;
};

/// A pass ends where tokens are sampled or a backward pass runs. Where neither does, the rhythm of the kernels decides.
/// Layers without any rhythm above them are one pass.
Passes findPasses(const Backbone& backbone);

/// One pass, or several that make a step together.
struct PassGroup {
    Stretch stretch;
    size_t depth = 0; ///< The beats of its deepest pass.
};

/// Joins micro-batches up to their optimizer, and a draft model's passes to the one that checks them. Leaves out what
/// the capture has cut off at either end.
std::vector<PassGroup> groupPasses(const Backbone& backbone, const std::vector<Stretch>& passes);

} // namespace nsx
