#include "core/tables/call_tree_table.h"

#include "core/base/format.h"

namespace nsx {
namespace {

constexpr size_t kMostNodes = 5000;

/// A parent has no less time than its child, so the nodes above it form a tree.
double leastShownTime(const CallTree& tree) {
    if (tree.nodes.size() <= kMostNodes + 1)
        return 0;
    std::vector<double> times(tree.nodes.size());
    std::transform(tree.nodes.begin(), tree.nodes.end(), times.begin(), std::mem_fn(&CallTree::Node::time));
    std::nth_element(times.begin(), times.begin() + kMostNodes, times.end(), std::greater<>());
    return times[kMostNodes];
}

} // namespace

Table callTreeTable(const CallTree& tree) {
    Table table = {{{"function", QT_TR_NOOP("Function"), Unit::Name},
                    {"pct", QT_TR_NOOP("Share"), Unit::Percent, true},
                    {"total_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"self_ms", QT_TR_NOOP("Self"), Unit::Ms},
                    {"samples", QT_TR_NOOP("Samples"), Unit::Count},
                    {"file", QT_TR_NOOP("File"), Unit::Name}}};
    const double least = leastShownTime(tree);

    std::vector<std::optional<size_t>> rows(tree.nodes.size());
    for (Index i = 1; i < tree.nodes.size() && table.rows.size() < kMostNodes; ++i) {
        const CallTree::Node& node = tree.nodes[i];
        if (node.time < least)
            continue;
        rows[i] = table.add(
            {.cells = {tree.nameOf(i), percentOf(node.time, tree.nodes[0].time), node.time,
                       node.selfTime > 0 ? Cell(node.selfTime) : Cell(), node.samples > 0 ? Cell(node.samples) : Cell(),
                       placeOfFunction(tree.run->trace, node.function)},
             .events = tree.eventsOf(i),
             .parent = rows[node.parent],
             .isOpen = tree.direction == CallTree::TopDown && 2 * node.time > tree.nodes[0].time});
    }
    if (!table.rows.empty())
        table.note = amountOf(tree, 0);
    else if (languagesOf(tree.run->trace).empty())
        table.note = Message::tr("No samples of the host's code. %1").with(tree.run->trace.remedy(Missing::Stacks));
    else
        table.note = Message::tr("No samples lie in this time.");
    return table;
}

Message amountOf(const CallTree& tree, Index node) {
    const CallTree::Node& own = tree.nodes[node];
    return own.samples > 0
               ? Message::tr("Samples: %1, about %2").with(formatCount(own.samples), formatDuration(own.time))
               : Message::tr("Time: %1").with(formatDuration(own.time));
}

} // namespace nsx
