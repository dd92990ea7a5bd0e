#include "core/analysis/replay/critical_path.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

/// A process with no GPU, such as an engine's scheduler, has none.
std::vector<std::optional<RankId>> rankOfEachProcess(const Run& run) {
    std::vector<std::optional<RankId>> ranks(run.trace.processes.size());
    for (auto rank = run.workers.rbegin(); rank != run.workers.rend(); ++rank)
        ranks[run.trace.devices[*rank].process] = *rank;
    return ranks;
}

class PathSums {
public:
    explicit PathSums(const Run& run) : m_run(run), m_ranks(rankOfEachProcess(run)) {}

    void add(const Graph& graph, const PathPiece& piece, double weight) {
        const Node& node = graph.nodes[piece.node];
        const double time = weight * piece.time;
        FamilyId family = node.isOnHost() && piece.part != Part::Launch ? graph.scopes[node.scope].family : kNoFamily;
        family = m_run.steps.isLabel(family) || piece.part == Part::Profiler ? kNoFamily : family;
        const std::optional<RankId> rank =
            node.isOnHost() ? m_ranks[m_run.trace.threads[node.thread()].process] : node.rank();
        addEntry(piece.part, family, rank, time);
        m_path.unexplained += weight * piece.unexplained;
        if (node.kind != Node::Operation || piece.isLag || node.part == Part::Copy)
            return;
        const NameId name = m_run.trace.devices[node.rank()].ops.name[node.event];
        const Role role = m_run.layers[node.rank()].roles[node.event];
        const uint64_t place = m_places.size();
        std::optional<uint64_t>& use = m_places[pairKey(name, graph.scopes[node.scope].family)];
        use = use.value_or(place);
        CriticalPath::Kernels& kernels = m_kernels[pairKey(uint32_t(*use), node.owner << 8 | uint32_t(role))];
        kernels = {node.rank(), node.event, kernels.time + time};
    }

    void addEntry(Part part, FamilyId family, std::optional<RankId> rank, double time) {
        m_entries[pairKey(uint32_t(part), family)][rank ? uint32_t(*rank) : uint32_t(kNone)] += time;
    }

    CriticalPath take() {
        for (const auto& [key, byRank] : m_entries) {
            CriticalPath::Entry entry = {Part(highOf(key)), FamilyId(lowOf(key))};
            for (const auto& one : byRank)
                entry.time += one.second;
            for (const auto& [rank, time] : byRank) {
                if (rank != kNone && time >= thresholds::kOneRanksShare * entry.time)
                    entry.rank = RankId(rank);
            }
            if (entry.time > 0)
                m_path.entries.push_back(entry);
        }
        std::stable_sort(m_path.entries.begin(), m_path.entries.end(),
                         [](auto& a, auto& b) { return a.time > b.time; });
        for (const auto& entry : m_kernels)
            m_path.kernels.push_back(entry.value);
        return std::move(m_path);
    }

private:
    const Run& m_run;
    std::vector<std::optional<RankId>> m_ranks;
    Groups<std::map<uint32_t, double>> m_entries;
    Groups<std::optional<uint64_t>> m_places; ///< Numbers each pair of a name and a range.
    Groups<CriticalPath::Kernels> m_kernels;
    CriticalPath m_path;
};

const Events* listOf(const Trace& trace, const Node& node) {
    if (!node.isOnHost())
        return &trace.devices[node.rank()].ops;
    const Thread& thread = trace.threads[node.thread()];
    return node.kind != Node::HostTime ? static_cast<const Events*>(&thread.calls)
           : node.part == Part::Launch ? nullptr
                                       : &thread.ranges;
}

} // namespace

CriticalPath criticalPathOf(const Run& run, const Sample& sample, const std::vector<Schedule>& schedules,
                            const std::vector<double>& times, StepClass kind) {
    std::vector<std::vector<StepBounds>> bounds;
    std::vector<std::vector<double>> weights;
    for (const Schedule& schedule : schedules) {
        bounds.push_back(boundsOfSteps(run, schedule));
        weights.emplace_back(bounds.back().size());
    }
    // A stratum that is not in the sample is taken to be like the rest.
    double all = 0;
    double sampled = 0;
    for (size_t i = 0; i < sample.strata.size(); ++i) {
        if (sample.strata[i].kind != kind)
            continue;
        double length = 0;
        for (const Stratum::Member member : sample.strata[i].members)
            length += bounds[member.stretch][member.step].end - bounds[member.stretch][member.step].start;
        for (const Stratum::Member member : sample.strata[i].members)
            weights[member.stretch][member.step] = ratio(times[i], length);
        all += times[i];
        sampled += length > 0 ? times[i] : 0;
    }
    PathSums sums(run);
    for (size_t i = 0; i < schedules.size(); ++i) {
        if (std::all_of(weights[i].begin(), weights[i].end(), [](double weight) { return weight == 0; }))
            continue;
        for (const PathPiece& piece : walkPath(run, schedules[i])) {
            if (weights[i][piece.step] > 0)
                sums.add(schedules[i].graph, piece, weights[i][piece.step] * all / sampled);
        }
    }
    return sums.take();
}

PathEvents pathEventsAround(const Run& run, size_t step) {
    constexpr int64_t kKernelsAtOnce = 100'000;
    const Graph graph = buildGraph(run, stretchAround(run, step, kKernelsAtOnce));
    PathEvents events = {graph.span};
    if (graph.order.size() < graph.nodes.size())
        return events;
    for (const PathPiece& piece : walkPath(run, Schedule(graph, Timing(graph)))) {
        const Node& node = graph.nodes[piece.node];
        if (const Events* list = listOf(run.trace, node); list && !piece.isLag && node.event != kNone)
            events.byList[list].push_back(node.event);
    }
    for (auto& [list, ids] : events.byList) {
        std::sort(ids.begin(), ids.end());
        ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    }
    return events;
}

} // namespace nsx
