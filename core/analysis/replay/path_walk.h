#pragma once

#include "core/analysis/replay/timing.h"

namespace nsx {

/// A piece of the critical path inside one step: a node, or the lag before one.
struct PathPiece {
    Index step = 0;
    NodeId node;
    Part part = Part::Unknown;
    double time = 0;
    bool isLag = false;
    /// Of its time, what nothing in the trace accounts for.
    double unexplained = 0;
    /// For a piece on a thread that launches no kernels: the scope in which one that does waits for it.
    Index awaitedIn = kNone;
};

/// From the earliest start of a step's ranks, or from the step before it, to their latest end.
struct StepBounds {
    double start = 0;
    double end = 0;
};
std::vector<StepBounds> boundsOfSteps(const Run& run, const Schedule& schedule);

/// The chain of binding edges, walked back from the last step's end and from each end before a pause. It is one chain
/// through many steps: where the host runs ahead, what limits a step lies in the time of those before it. The pieces
/// of a step add up to its bounds.
void walkPath(const Run& run, const Schedule& schedule, const std::function<void(const PathPiece&)>& visit);

} // namespace nsx
