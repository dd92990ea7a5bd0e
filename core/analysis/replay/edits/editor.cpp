#include "core/analysis/replay/edits/editor.h"

#include "core/analysis/analysis.h"
#include "core/analysis/budget/host_stops.h"
#include "core/analysis/recording/graph_captures.h"
#include "core/analysis/replay/edits/links.h"
#include "core/analysis/replay/replay.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

/// What takes nodes away comes before `graphs`, whose runs then join up, and factors come last.
int turnOf(const Edit& edit) {
    switch (edit.kind) {
    case Edit::Unthrottled:
    case Edit::NoGil:
    case Edit::NoRebuild: return 0;
    case Edit::Untraced: return 1;
    case Edit::Graphs: return 3;
    case Edit::Scale: return 4;
    default: return 2;
    }
}

bool isSharding(const Edit& edit) {
    return edit.kind == Edit::Tp || edit.kind == Edit::AllReduce || edit.kind == Edit::Link;
}

const Transfer* transferOf(const Run& run, const Node& node) {
    if (node.kind != Node::Operation || node.part != Part::Copy)
        return nullptr;
    const Rank& rank = run.trace.devices[node.rank()];
    return rank.ops.isTransfer(node.event) ? &rank.transferOf(node.event) : nullptr;
}

/// 0 where no copy is large enough to show it.
double bestPinnedGbps(const Rank& rank) {
    const auto isTelling = [](const Transfer& transfer) {
        return transfer.host == HostMemory::Pinned && double(transfer.bytes) >= thresholds::kTellingCopyBytes;
    };
    constexpr size_t kEnough = 1000;
    auto left = std::min(kEnough, size_t(std::count_if(rank.transfers.begin(), rank.transfers.end(), isTelling)));
    double best = 0;
    for (EventId op; left > 0 && op < rank.ops.size(); ++op) {
        if (rank.ops.isTransfer(op) && isTelling(rank.transferOf(op))) {
            best = std::max(best, ratio(double(rank.transferOf(op).bytes), double(rank.ops.duration(op))));
            --left;
        }
    }
    return best;
}

bool overlapFetches(const Graph& graph, Timing& timing) {
    bool hasFetch = false;
    for (Index edge = 0; edge < graph.edges.size(); ++edge) {
        const Edge::Kind kind = graph.edges[edge].kind;
        hasFetch |= kind == Edge::Fetched;
        if (kind == Edge::Fetched || kind == Edge::StepBefore)
            timing.lags[edge] = kind == Edge::Fetched ? Timing::kDropped : 0;
    }
    return hasFetch;
}

} // namespace

std::span<double> Editor::Work::lagsTo(NodeId node) {
    return std::span(timing.lags).subspan(graph.edgesOf[node], graph.edgesOf[node + 1] - graph.edgesOf[node]);
}

void Editor::Work::erase(NodeId node) {
    gone[node] = true;
    timing.durations[node] = 0;
    if (!timing.added.empty())
        timing.added[node] = 0;
    for (Index edge = graph.edgesOf[node]; edge < graph.edgesOf[node + 1]; ++edge) {
        const Edge& to = graph.edges[edge];
        if (to.kind >= Edge::Awaited && to.kind != Edge::OwnEntry && graph.nodes[node].kind != Node::Wake)
            timing.lags[edge] = Timing::kDropped;
        else if (to.isToOperation())
            timing.lags[edge] = std::min(timing.lags[edge], 0.0);
    }
}

Editor::Editor(const Analysis& analysis, Edits edits, StepClass kind)
    : m_run(*analysis.run), m_replay(*analysis.replay), m_edits(std::move(edits)) {
    if (std::any_of(m_edits.begin(), m_edits.end(), isSharding))
        m_sharding.emplace(analysis, kind, m_edits);
    Edits distinct;
    for (const Edit& edit : m_edits) {
        if (!isSharding(edit) &&
            (edit.kind == Edit::Scale || std::find(distinct.begin(), distinct.end(), edit) == distinct.end()))
            distinct.push_back(edit);
    }
    m_edits = std::move(distinct);
    std::stable_sort(m_edits.begin(), m_edits.end(),
                     [](const Edit& a, const Edit& b) { return turnOf(a) < turnOf(b); });
    m_hasChanged.resize(m_edits.size());
    if (has(Edit::Pinned))
        choosePinnedRate();
    if (has(Edit::Unthrottled) || has(Edit::NoRebuild))
        findLostTime(analysis);
}

bool Editor::has(Edit::Kind kind) const {
    return std::any_of(m_edits.begin(), m_edits.end(), [kind](const Edit& edit) { return edit.kind == kind; });
}

bool Editor::onlySpeedsUp() const {
    return !m_sharding && std::none_of(m_edits.begin(), m_edits.end(), [](const Edit& edit) {
        return (edit.kind == Edit::Scale && edit.value > 1) || (edit.kind == Edit::Pinned && edit.value) ||
               edit.kind == Edit::Graphs;
    });
}

void Editor::choosePinnedRate() {
    for (const RankId rank : m_run.workers)
        m_pinnedGbps = std::max(m_pinnedGbps, bestPinnedGbps(m_run.trace.devices[rank]));
    m_isPinnedRateMeasured = m_pinnedGbps > 0;
    if (!m_isPinnedRateMeasured)
        m_pinnedGbps =
            usualPinnedGbps(GpuPeaks(m_run.trace.devices[m_run.workers.front()].gpu, m_run.modelInputs.options));
}

void Editor::findLostTime(const Analysis& analysis) {
    const Trace& trace = m_run.trace;
    std::vector<std::optional<Spans>> stopsByFile(trace.files.size());
    for (const RankId rank : has(Edit::Unthrottled) ? m_run.workers : std::vector<RankId>()) {
        if (std::optional<Spans>& stops = stopsByFile[trace.fileOf(trace.devices[rank])]; !stops)
            stops = findHostStops(m_run, rank, analysis.spans[rank]).gaps;
    }
    for (const Process& process : trace.processes) {
        std::vector<Span> lost = has(Edit::NoRebuild) ? graphCaptures(trace, m_run.traits, process) : Spans();
        const Spans stops = stopsByFile[process.file].value_or(Spans());
        lost.insert(lost.end(), stops.begin(), stops.end());
        m_lostByProcess.push_back(unionOf(std::move(lost)));
    }
}

Timing Editor::timingOf(const Graph& graph) {
    Work work = {graph, Timing(graph), std::vector<bool>(graph.nodes.size())};
    if (m_sharding)
        m_sharding->apply(graph, work.timing, m_replay.costs.ofKernel);
    for (size_t i = 0; i < m_edits.size(); ++i)
        m_hasChanged[i] = apply(m_edits[i], work) || m_hasChanged[i];
    return std::move(work.timing);
}

bool Editor::apply(const Edit& edit, Work& work) const {
    if (namesFunction(edit))
        return editFunction(edit, work);
    switch (edit.kind) {
    case Edit::Remove: return remove(edit.target, work);
    case Edit::Scale: return scale(edit, work);
    case Edit::Graphs: return captureRuns(work.graph, work.gone, m_replay.costs, !has(Edit::Untraced), work.timing) > 0;
    case Edit::Overlap: return overlapFetches(work.graph, work.timing);
    case Edit::Pinned: return pin(edit.value.value_or(m_pinnedGbps), work);
    case Edit::Untraced: return untrace(work);
    case Edit::NoSync: return dropSyncs(edit.target, work);
    case Edit::Balance:
    case Edit::Punctual:
    case Edit::Fill: return meetEarlier(edit.kind, work);
    case Edit::Unthrottled:
    case Edit::NoRebuild: return cutOut(work);
    case Edit::NoGil: return dropGilWaits(work);
    default: return true;
    }
}

std::vector<bool> Editor::scopesWithin(const Graph& graph, const QString& range) const {
    return graph.scopesWithin(familyNamed(m_run, range).value_or(kNoFamily));
}

bool Editor::remove(const QString& range, Work& work) const {
    const std::vector<bool> isWithin = scopesWithin(work.graph, range);
    bool isFound = false;
    for (NodeId node; node < work.graph.end(); ++node) {
        if (isWithin[work.graph.nodes[node].scope]) {
            work.erase(node);
            isFound = true;
        }
    }
    return isFound;
}

bool Editor::scale(const Edit& edit, Work& work) const {
    const ScaleTarget target = ScaleTarget::parse(edit.target).value_or(ScaleTarget());
    const std::vector<bool> isWithin = scopesWithin(work.graph, target.range);
    const FamilyId wanted = familyNamed(m_run, target.range).value_or(kNoFamily);
    const auto isMeant = [&](const Node& node) {
        const FamilyId family = work.graph.scopes[node.scope].family;
        const bool isKernel = node.kind == Node::Operation && node.part != Part::Copy;
        switch (target.kind) {
        case ScaleTarget::OfPart: return node.part == target.part;
        case ScaleTarget::OfRole: return isKernel && m_run.layers[node.rank()].roles[node.event] == target.role;
        case ScaleTarget::Compute: return isCompute(node.part);
        case ScaleTarget::WorkIn:
            return node.part == Part::Host &&
                   (family == wanted || (wanted == kNoFamily && m_run.steps.isLabel(family)));
        case ScaleTarget::HostIn: return node.isOnHost() && isWithin[node.scope];
        case ScaleTarget::KernelsIn: return isKernel && isWithin[node.scope];
        }
        return false;
    };
    const double factor = edit.value.value_or(1);
    bool isFound = false;
    for (NodeId id; id < work.graph.end(); ++id) {
        const Node& node = work.graph.nodes[id];
        if (!isMeant(node))
            continue;
        isFound = true;
        double& time = work.timing.durations[id];
        const bool isOwnWork =
            node.part == Part::Host && (target.kind == ScaleTarget::WorkIn || target.kind == ScaleTarget::OfPart);
        const double kept = isOwnWork && !has(Edit::NoGil)
                                ? std::min(time, double(m_run.hostCode.gilWaitIn(node.thread(), node.recorded)))
                                : 0;
        time = kept + (time - kept) * factor;
        // A free that is never made does not wait for the GPU either.
        if (factor == 0 && node.part == Part::Alloc && target.kind == ScaleTarget::OfPart)
            work.erase(id);
    }
    if (target.kind == ScaleTarget::OfPart && isComm(target.part)) {
        for (double& added : work.timing.added)
            added *= factor;
        isFound |= !work.timing.added.empty();
    }
    return isFound;
}

bool Editor::dropSyncs(const QString& range, Work& work) const {
    const std::vector<bool> isWithin = scopesWithin(work.graph, range);
    bool isFound = false;
    for (NodeId id; id < work.graph.end(); ++id) {
        const Node& node = work.graph.nodes[id];
        if (node.isAvoidableWait() && isWithin[node.scope]) {
            work.erase(id);
            isFound = true;
        }
    }
    return isFound;
}

/// The host reads what it copies from the GPU, so that wait stays. PyTorch follows a blocking copy to the GPU with a
/// synchronization, which goes with it.
bool Editor::pin(double gbps, Work& work) const {
    const Graph& graph = work.graph;
    bool isFound = false;
    for (NodeId id; id < graph.end(); ++id) {
        const Node& node = graph.nodes[id];
        if (const Transfer* transfer = transferOf(m_run, node);
            transfer && transfer->host == HostMemory::Pageable && !work.gone[id]) {
            isFound = true;
            double& time = work.timing.durations[id];
            time = std::max(double(transfer->bytes) / gbps, std::min<double>(time, kMicrosecond));
            for (double& lag : work.lagsTo(id))
                lag = std::min<double>(lag, thresholds::kCallTime);
        }
    }
    for (const Edge& edge : graph.edges) {
        const Transfer* copied = edge.isLaunch() ? transferOf(m_run, graph.nodes[edge.to]) : nullptr;
        if (!copied || copied->host != HostMemory::Pageable || copied->kind != CopyKind::HtoD)
            continue;
        const Node& call = graph.nodes[edge.from];
        for (NodeId id = edge.from.next(); id < graph.end(); ++id) {
            const Node& next = graph.nodes[id];
            if (next.owner != call.owner || next.scope != call.scope || next.kind == Node::Call ||
                next.part == Part::Host || next.part == Part::Alloc)
                break;
            if (next.kind == Node::Wait && next.part != Part::Launch)
                work.erase(id);
        }
    }
    return isFound;
}

double Editor::profilersShare() const {
    const TracingCost overhead = m_run.trace.source->tracingCost(m_run.trace);
    return overhead.ofLaunch && m_replay.costs.ofKernel > 0
               ? std::min(overhead.largestShare, double(*overhead.ofLaunch) / m_replay.costs.ofKernel)
               : overhead.largestShare;
}

bool Editor::untrace(Work& work) const {
    const Graph& graph = work.graph;
    const double rest = 1 - profilersShare();
    for (NodeId id; id < graph.end(); ++id) {
        const Node& node = graph.nodes[id];
        double& time = work.timing.durations[id];
        if (node.part == Part::Profiler)
            time = 0;
        else if (node.part == Part::Launch)
            time *= rest;
    }
    for (const Edge& edge : graph.edges) {
        if (double& time = work.timing.durations[edge.from]; edge.kind == Edge::GraphLaunch)
            time = std::min<double>(time, thresholds::kUntracedGraphLaunch);
    }
    return true;
}

bool Editor::meetEarlier(Edit::Kind kind, Work& work) const {
    const Graph& graph = work.graph;
    bool isFound = false;
    for (NodeId id; id < graph.end() && graph.nodes[id].kind == Node::Operation; ++id) {
        const Node& node = graph.nodes[id];
        const CommCall* call = isComm(node.part) ? m_run.collectives.calls[node.rank()].find(node.event) : nullptr;
        if (!call || (call->kind == CommOp::SendRecv) != (kind == Edit::Fill) || work.lagsTo(id).size() < 2 ||
            work.gone[id])
            continue;
        for (Index edge = graph.edgesOf[id]; edge < graph.edgesOf[id + 1]; ++edge) {
            if (graph.edges[edge].kind == (kind == Edit::Fill ? Edge::Partner : Edge::OwnEntry)) {
                work.timing.lags[edge] = Timing::kDropped;
                isFound = true;
            }
        }
    }
    if (isFound && kind != Edit::Fill)
        work.timing.meeting = kind == Edit::Balance ? Timing::AtMean : Timing::AtMedian;
    return isFound;
}

bool Editor::cutOut(Work& work) const {
    bool isFound = false;
    for (NodeId id; id < work.graph.end(); ++id) {
        const Node& node = work.graph.nodes[id];
        if (!node.isOnHost())
            continue;
        const Thread& thread = m_run.trace.threads[node.thread()];
        const CallKind call =
            node.kind == Node::Call ? m_run.traits.callKind(thread.calls.name[node.event]) : CallKind::Other;
        const bool rebuilds = has(Edit::NoRebuild) && (call == CallKind::Instantiate || call == CallKind::UpdateGraph);
        const Nanos lost =
            rebuilds ? node.recorded.length() : overlapWith(m_lostByProcess[thread.process], node.recorded);
        isFound |= lost > 0;
        work.timing.durations[id] = std::min(work.timing.durations[id], double(node.recorded.length() - lost));
    }
    return isFound;
}

} // namespace nsx
