#include "core/analysis/replay/critical_path.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

/// A process with no GPU, such as an engine's scheduler, has kNone.
std::vector<RankId> rankOfEachProcess(const Run& run) {
    std::vector<RankId> ranks(run.trace.processes.size(), kNone);
    for (auto rank = run.workers.rbegin(); rank != run.workers.rend(); ++rank)
        ranks[run.trace.devices[*rank].process] = *rank;
    return ranks;
}

class PathSums {
public:
    PathSums(const Run& run, bool listsKernels)
        : m_run(run), m_ranks(rankOfEachProcess(run)), m_listsKernels(listsKernels) {}

    void add(const Graph& graph, const PathPiece& piece, double weight) {
        const Node& node = graph.nodes[piece.node];
        const double time = weight * piece.time;
        const FamilyId around = graph.scopes[node.scope].family;
        const bool isNamed = node.isOnHost() && piece.part != Part::Launch && piece.part != Part::Profiler;
        const RankId rank = node.isOnHost() ? m_ranks[m_run.trace.threads[node.thread()].process] : node.rank();
        m_times[pairKey(isNamed ? unlessLabel(around) : kNoFamily, rank.next() << 8 | uint32_t(piece.part))] += time;
        if (piece.part == Part::Host && piece.awaitedIn != kNone && around != kNoFamily)
            m_awaitedIn[around] = unlessLabel(graph.scopes[piece.awaitedIn].family);
        m_path.unexplained += weight * piece.unexplained;
        if (m_listsKernels && node.kind == Node::Operation && !piece.isLag && node.part != Part::Copy)
            addKernel(node, around, time);
    }

    CriticalPath take() {
        Groups<std::map<RankId, double>> byPart;
        for (const auto& [key, time] : m_times)
            byPart[pairKey(highOf(key), lowOf(key) & 0xff)][RankId(lowOf(key) >> 8).previous()] = time;
        for (const auto& [key, byRank] : byPart) {
            CriticalPath::Entry entry = {Part(lowOf(key)), FamilyId(highOf(key))};
            for (const auto& one : byRank)
                entry.time += one.second;
            for (const auto& [rank, time] : byRank) {
                if (rank != kNone && time >= thresholds::kOneRanksShare * entry.time)
                    entry.rank = rank;
            }
            entry.awaitedIn = entry.part == Part::Host ? m_awaitedIn[entry.family] : std::nullopt;
            if (entry.time > 0)
                m_path.entries.push_back(entry);
        }
        std::stable_sort(m_path.entries.begin(), m_path.entries.end(),
                         [](auto& a, auto& b) { return a.time > b.time; });
        for (const auto& uses : m_kernels) {
            for (const auto& entry : uses.value)
                m_path.kernels.push_back(entry.second);
        }
        return std::move(m_path);
    }

private:
    FamilyId unlessLabel(FamilyId family) const { return m_run.steps.isLabel(family) ? kNoFamily : family; }

    void addKernel(const Node& node, FamilyId around, double time) {
        const NameId name = m_run.trace.devices[node.rank()].ops.name[node.event];
        CriticalPath::Kernels& kernels =
            m_kernels[pairKey(name, around)][{node.rank(), m_run.layers[node.rank()].roles[node.event]}];
        kernels = {node.rank(), node.event, kernels.time + time};
    }

    const Run& m_run;
    std::vector<RankId> m_ranks;
    bool m_listsKernels;
    Groups<double> m_times; ///< By family, rank and part.
    Groups<std::map<std::pair<RankId, Role>, CriticalPath::Kernels>> m_kernels;
    Groups<std::optional<FamilyId>> m_awaitedIn; ///< By family.
    CriticalPath m_path;
};

const Events* listOf(const Trace& trace, const Node& node) {
    if (!node.isOnHost())
        return &trace.devices[node.rank()].ops;
    const Thread& thread = trace.threads[node.thread()];
    return node.kind == Node::HostTime ? static_cast<const Events*>(&thread.ranges) : &thread.calls;
}

} // namespace

CriticalPath criticalPathOf(const Run& run, const Sample& sample, const std::vector<Schedule>& schedules,
                            const std::vector<double>& times, StepClass kind, bool listsKernels) {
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
    PathSums sums(run, listsKernels);
    for (size_t i = 0; i < schedules.size(); ++i) {
        if (std::all_of(weights[i].begin(), weights[i].end(), [](double weight) { return weight == 0; }))
            continue;
        walkPath(run, schedules[i], [&](const PathPiece& piece) {
            if (weights[i][piece.step] > 0)
                sums.add(schedules[i].graph, piece, weights[i][piece.step] * all / sampled);
        });
    }
    return sums.take();
}

PathEvents pathEventsAround(const Run& run, size_t step) {
    constexpr int64_t kKernelsAtOnce = 100'000;
    const Graph graph = buildGraph(run, stretchAround(run, step, kKernelsAtOnce));
    PathEvents events = {graph.span};
    if (graph.order.size() < graph.nodes.size())
        return events;
    std::map<const Events*, std::map<EventId, double>> times;
    walkPath(run, Schedule(graph, Timing(graph)), [&](const PathPiece& piece) {
        const Node& node = graph.nodes[piece.node];
        // However short a collective's transfer is beside its waiting, the path leads through it.
        if (!piece.isLag && node.event != kNone)
            times[listOf(run.trace, node)][node.event] += node.isOnHost() ? piece.time : double(kTimeLimit);
    });
    for (const auto& [list, byEvent] : times) {
        for (const auto& [event, time] : byEvent) {
            if (2 * time >= double(list->duration(event)))
                events.byList[list].push_back(event);
        }
    }
    return events;
}

} // namespace nsx
