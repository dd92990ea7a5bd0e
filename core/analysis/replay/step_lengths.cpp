#include "core/analysis/replay/step_lengths.h"

#include <numeric>

namespace nsx {
namespace {

double lengthOfStep(const Schedule& schedule, Index step, bool takesLongestRank) {
    const std::vector<Graph::Share>& shares = schedule.graph.steps[step];
    const auto recordedStart = [&](const Graph::Share& share) {
        return double(schedule.graph.nodes[share.start.node].recorded.end + share.start.lag);
    };
    // After a pause the ranks set out together. One that an edit lets come earlier would only wait for the rest.
    double shift = Timing::kDropped;
    double latest = Timing::kDropped;
    for (const Graph::Share& share : shares) {
        shift = share.opens ? std::max(shift, schedule.timeOf(share.start) - recordedStart(share)) : shift;
        latest = std::max(latest, schedule.timeOf(share.start));
    }
    double length = 0;
    for (const Graph::Share& share : shares) {
        const double start = share.opens && !takesLongestRank ? std::min(latest, recordedStart(share) + shift)
                                                              : schedule.timeOf(share.start);
        const double own = schedule.timeOf(share.end) - start;
        length = takesLongestRank ? std::max(length, own) : length + own / double(shares.size());
    }
    return length;
}

using TimeByPart = std::array<double, kPartCount>;

} // namespace

std::vector<StratumLength> measureStrata(const Sample& sample, const std::vector<Schedule>& schedules,
                                         bool takesLongestRank) {
    std::vector<StratumLength> lengths(sample.strata.size());
    std::vector<std::vector<Index>> strataOfSteps;
    strataOfSteps.reserve(schedules.size());
    for (const Schedule& schedule : schedules)
        strataOfSteps.emplace_back(schedule.graph.steps.size(), kNone);
    for (Index i = 0; i < lengths.size(); ++i) {
        for (const Stratum::Member member : sample.strata[i].members) {
            lengths[i].total +=
                lengths[i].steps.emplace_back(lengthOfStep(schedules[member.stretch], member.step, takesLongestRank));
            // The host's time before a step that follows a pause is the pause.
            strataOfSteps[member.stretch][member.step] = sample.strata[i].followsPause ? kNone : i;
        }
    }
    Groups<TimeByPart> hosts;
    for (size_t i = 0; i < schedules.size(); ++i) {
        const Graph& graph = schedules[i].graph;
        for (NodeId id; id < graph.end(); ++id) {
            if (const Node& node = graph.nodes[id];
                node.kind <= Node::Call && node.step != kNone && strataOfSteps[i][node.step] != kNone)
                hosts[pairKey(strataOfSteps[i][node.step], node.owner)][size_t(node.part)] +=
                    schedules[i].timing.durations[id];
        }
    }
    for (const auto& [key, parts] : hosts) {
        StratumLength& length = lengths[highOf(key)];
        if (const double time = std::accumulate(parts.begin(), parts.end(), 0.0); time > length.hostTime) {
            length.hostTime = time;
            length.hostPart = Part(std::max_element(parts.begin(), parts.end()) - parts.begin());
        }
    }
    return lengths;
}

} // namespace nsx
