#include "core/analysis/replay/step_picture.h"

#include "core/base/text.h"

namespace nsx {

StepPicture pictureOf(const Run& run, const Schedule& schedule, const Graph::Share& share) {
    const Graph& graph = schedule.graph;
    const double zero = schedule.timeOf(share.start);
    StepPicture picture = {std::max(0.0, schedule.timeOf(share.end) - zero)};
    const auto add = [&](StepPicture::Row& row, double start, double end, Part part, FamilyId family = kNoFamily) {
        constexpr double kUnseen = 1e-4;
        const double from = std::max(0.0, start - zero);
        const double to = std::min(picture.length, end - zero);
        if (to <= from)
            return;
        const QString range =
            family == kNoFamily ? QString() : printable(elided(run.traits.families().text(family), 80));
        if (!row.empty() && row.back().part == part && row.back().range == range &&
            std::abs(from - row.back().end) < kUnseen * picture.length)
            row.back().end = to;
        else
            row.push_back({from, to, part, range});
    };
    const Index process = run.trace.devices[share.rank].process;
    for (NodeId id; id < graph.end(); ++id) {
        const Node& node = graph.nodes[id];
        const double start = schedule.start(id);
        const double end = start + schedule.timing.durations[id];
        if (node.isOnHost() && run.trace.threads[node.thread()].process == process) {
            const FamilyId family = graph.scopes[node.scope].family;
            add(picture.host, start, end, node.part,
                node.part == Part::Launch || run.steps.isLabel(family) ? kNoFamily : family);
        } else if (node.kind == Node::Operation && node.rank() == share.rank) {
            for (Index edge = graph.edgesOf[id]; edge < graph.edgesOf[id + 1]; ++edge) {
                if (graph.edges[edge].kind == Edge::OwnEntry)
                    add(picture.transfers, schedule.end(graph.edges[edge].from), start, Part::CommWait);
            }
            add(isCompute(node.part) ? picture.compute : picture.transfers, start, end, node.part);
            add(picture.transfers, end, end + schedule.timing.addedTo(id), Part::CommTransfer);
        }
    }
    return picture;
}

} // namespace nsx
