#pragma once

#include "core/analysis/replay/graph/graph.h"

#include <mutex>

namespace nsx {

/// How much of each node of a replay's graphs belongs to a function. That costs a pass over all stacks, and a plan
/// asks for the same few functions many times, so the answers are kept. Any thread may ask.
class FunctionShares {
public:
    /// From 0 to 1 for host time. A call is a function's or it is not, and so is what it launches. Samples miss most
    /// calls, so by them only a long one counts, and no kernel.
    using ByNode = By<NodeId, std::vector<float>>;

    /// `graph` is one of `graphs`. The result lasts as long as this does.
    const ByNode& of(const Run& run, const std::vector<Graph>& graphs, const Graph& graph, const QString& function,
                     bool isOwnCode) const;

private:
    std::unique_ptr<std::mutex> m_mutex = std::make_unique<std::mutex>();
    mutable std::map<std::pair<QString, bool>, std::vector<ByNode>> m_known;
};

} // namespace nsx
