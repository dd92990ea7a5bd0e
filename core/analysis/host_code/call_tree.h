#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/event_filter.h"

namespace nsx {

/// Which of a run's stacks are looked at. A sleeping thread is left out, unless it launches.
struct StackChoice {
    bool isOnlyWhileIdle = false;         ///< While a GPU of the thread's process had nothing to do.
    std::optional<CodeLanguage> language; ///< By default Python, where the run has any.
    std::optional<Span> span;             ///< In place of the analysis window.
    std::optional<RankId> rank;
};

/// Stacks merged by their functions, whatever the lines.
struct CallTree {
    enum Direction { TopDown, BottomUp };
    struct Node {
        FunctionId function;
        Index parent = 0;
        Index end = 1; ///< The first node after those beneath it.
        int depth = 0;
        double start = 0; ///< The time of all that stands to its left.
        double time = 0;
        double selfTime = 0; ///< Of the stacks whose innermost frame it is.
        int64_t samples = 0;
    };

    RunPtr run;
    Direction direction = TopDown;
    /// Depth first, and the larger of two siblings first. The first stands for all, and has no function.
    std::vector<Node> nodes = {{}};

    const QString& nameOf(Index node) const { return run->hostCode.functions[nodes[node].function].name; }
    QString fileOf(Index node) const { return run->trace.names.text(run->trace.stacks[nodes[node].function].file); }
    EventFilter eventsOf(Index node) const;
    /// The deepest node that still holds nearly all the time.
    Index trunkEnd() const;
    /// The longest node of that function, or else the first node.
    Index longestOf(FunctionId function) const;
    /// The next or the previous node of the same parent. Without one, `node` itself.
    Index sibling(Index node, bool isNext) const;

    struct Matches {
        std::vector<bool> byNode;
        double time = 0; ///< Of the stacks with any of them.
    };
    /// The nodes with `text` in their function's name or file, ignoring case.
    Matches search(const QString& text) const;
};

/// O(samples + stacks).
CallTree callTree(const Analysis& analysis, const StackChoice& choice, CallTree::Direction direction);

} // namespace nsx
