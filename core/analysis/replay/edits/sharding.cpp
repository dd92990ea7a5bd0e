#include "core/analysis/replay/edits/sharding.h"

#include "core/analysis/analysis.h"
#include "core/analysis/job_shape.h"
#include "core/analysis/model/gpu_peaks.h"
#include "core/analysis/replay/edits/links.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

/// Tensor parallelism splits all that lies between a sublayer's first product and its last, and then sums the result.
enum class Sublayer { None, Attention, Mlp };

Sublayer sublayerOf(Role role) {
    return role <= Role::AttnOut ? Sublayer::Attention : role <= Role::Moe ? Sublayer::Mlp : Sublayer::None;
}

const ModelConfig* fittingConfig(const Analysis& analysis) {
    const std::optional<ModelConfig>& config = analysis.run->modelInputs.config;
    return config && analysis.model && config->layers == analysis.model->depth ? &*config : nullptr;
}

/// A norm reads and writes what an all-reduce would sum, at about half the peak bandwidth.
double bytesByNorms(const Run& run, const ClassStats& steps, const GpuPeaks& peaks) {
    const Step::Share share = run.steps.list[steps.typical].shares.front();
    const Operations& ops = run.trace.devices[share.rank].ops;
    std::vector<double> times;
    ops.forEachIn({share.span}, [&](EventId op) {
        if (!ops.isTransfer(op) && run.layers[share.rank].roles[op] == Role::Norm)
            times.push_back(double(ops.workTime(op)));
    });
    constexpr double kUsualGbps = 2000;
    // What a norm's fixed cost hides: 8 tokens of 4,096 numbers.
    constexpr double kSmallMessage = 64 * 1024;
    return std::max(kSmallMessage, (medianOf(std::move(times)) - thresholds::kKernelFixedCost) *
                                       peaks.gbps().value_or(kUsualGbps) / 4);
}

std::optional<double> valueOf(const Edits& edits, Edit::Kind kind) {
    const auto found =
        std::find_if(edits.rbegin(), edits.rend(), [kind](const Edit& edit) { return edit.kind == kind; });
    return found == edits.rend() ? std::nullopt : found->value;
}

} // namespace

Sharding::Sharding(const Analysis& analysis, StepClass kind, const Edits& edits) : m_run(*analysis.run) {
    const std::optional<Index> size = tensorParallelSize(analysis);
    if (!size || !analysis.model) {
        m_refusal = Message::tr("Tensor parallelism can be projected only for steps that show a transformer's layers, "
                                "on all of their ranks.");
        return;
    }
    m_from = *size;
    m_to = Index(valueOf(edits, Edit::Tp).value_or(m_from));
    const ModelConfig* config = fittingConfig(analysis);
    const double kvHeads =
        config && !m_run.traits.isTraining() && kind != StepClass::Prefill ? config->kvHeads : Edit::kMostRanks;
    m_attentionShrink = std::min<double>(m_to, kvHeads) / std::min<double>(m_from, kvHeads);
    m_splitsHead =
        m_from > 1 ? layoutOf(m_run, analysis.model->example).gathersAfterHead : m_run.steps.engine != nullptr;
    describe(!config);
    if (m_to > 1)
        priceAllReduce(analysis, kind, edits);
    else if (m_from == 1 && !valueOf(edits, Edit::Tp))
        m_assumptions << "One rank has no all-reduces: add `tp=N`.";
    if (config && std::fmod(config->heads, m_to) != 0)
        m_assumptions << fill("The model's %1 cannot be split evenly over %2, which most engines refuse.",
                              counted(int64_t(config->heads), "head"), counted(m_to, "rank"));
}

void Sharding::describe(bool lacksKvHeads) {
    if (m_to == m_from)
        return;
    m_assumptions << fill(
        "Projected from %1 to %2: the kernels of attention and the MLP%3 are split evenly, above a fixed %4 each. "
        "Norms, residuals, sampling%5 and the host stay as they are.",
        counted(m_from, "rank"), formatCount(m_to), m_splitsHead ? ", and the head," : "",
        formatDuration(thresholds::kKernelFixedCost), m_splitsHead ? "" : ", the head");
    if (lacksKvHeads && m_to > m_from)
        m_assumptions << "Each rank gets a KV head of its own; the model's config would tell.";
    else if (m_attentionShrink * m_from < m_to)
        m_assumptions << "There are fewer KV heads than ranks, so attention shrinks less.";
}

void Sharding::priceAllReduce(const Analysis& analysis, StepClass kind, const Edits& edits) {
    if (const std::optional<double> given = valueOf(edits, Edit::AllReduce)) {
        m_allReduce = *given;
        m_assumptions << fill("Each all-reduce in a layer takes %1, as given.", formatDuration(m_allReduce));
        return;
    }
    const GpuPeaks peaks(m_run.trace.devices[m_run.workers.front()].gpu, m_run.modelInputs.options);
    const std::optional<double> gbps = valueOf(edits, Edit::Link);
    const PeerLink link = gbps ? PeerLink::withRate(*gbps) : PeerLink::of(peaks);
    const ClassStats& steps = *analysis.classOf(kind);
    const ModelConfig* config = fittingConfig(analysis);
    const std::optional<double> tokens = tokensOf(m_run, steps);
    const double passes = analysis.model ? analysis.model->passes : 1;
    const double bytes = config && tokens ? 2 * config->hidden * *tokens / passes : bytesByNorms(m_run, steps, peaks);
    m_allReduce = link.allReduceTime(m_to, bytes);
    if (m_from > 1 && !gbps) {
        m_allReduceFactor = m_allReduce / link.allReduceTime(m_from, bytes);
        m_assumptions << fill("Each all-reduce in a layer takes %1 times as long as was measured.",
                              formatNumber(*m_allReduceFactor));
        return;
    }
    m_assumptions << fill("Each of a layer's all-reduces, one after attention and one after the MLP, takes %1 over %2. "
                          "That is a model, not a measurement.",
                          formatDuration(m_allReduce), link.name);
    if (!config || !tokens)
        m_assumptions << fill(
            "Their size is guessed from the norms' times, as %1; `--model` and `--tokens` would give it.",
            formatBytes(bytes));
}

double Sharding::shrinkOf(Role role) const {
    return role == Role::Attention || role == Role::KvCache ? m_attentionShrink : double(m_to) / m_from;
}

void Sharding::changeAllReduce(const Graph& graph, Timing& timing, NodeId op) const {
    const Node& node = graph.nodes[op];
    const CommCall* call = m_run.collectives.calls[node.rank()].find(node.event);
    const Collective* collective = call ? m_run.collectives.of(*call) : nullptr;
    if (!collective || call->kind != CommOp::AllReduce || collective->size != m_from ||
        !m_run.layers[node.rank()].layerAt(node.event))
        return;
    timing.durations[op] = m_allReduceFactor ? *m_allReduceFactor * timing.durations[op] : m_allReduce;
    for (Index edge = graph.edgesOf[op]; m_to == 1 && edge < graph.edgesOf[op + 1]; ++edge)
        timing.lags[edge] = graph.edges[edge].kind == Edge::Partner ? Timing::kDropped : timing.lags[edge];
}

void Sharding::addAllReduce(const Graph& graph, Timing& timing, NodeId op, double launchCost) const {
    timing.added.resize(graph.nodes.size());
    timing.added[op] = m_allReduce + thresholds::kGapInGraph;
    for (Index edge = graph.edgesOf[op]; edge < graph.edgesOf[op + 1]; ++edge)
        timing.durations[graph.edges[edge].from] += graph.edges[edge].kind == Edge::Launch ? launchCost : 0;
}

void Sharding::apply(const Graph& graph, Timing& timing, double launchCost) const {
    const auto roleOf = [&](NodeId op) { return m_run.layers[graph.nodes[op].rank()].roles[graph.nodes[op].event]; };
    const auto split = [&](NodeId op) {
        double& time = timing.durations[op];
        const double fixed = std::min<double>(time, thresholds::kKernelFixedCost);
        time = fixed + (time - fixed) / shrinkOf(roleOf(op));
    };
    NodeId lastProduct = kNone;
    const auto closeSublayer = [&] {
        if (lastProduct != kNone && sublayerOf(roleOf(lastProduct)) != Sublayer::None && m_from == 1 && m_to > 1)
            addAllReduce(graph, timing, lastProduct, launchCost);
    };
    for (NodeId op; op < graph.end() && graph.nodes[op].kind == Node::Operation; ++op) {
        if (isComm(graph.nodes[op].part) && m_from > 1)
            changeAllReduce(graph, timing, op);
        if (!isCompute(graph.nodes[op].part))
            continue;
        const Role role = roleOf(op);
        if (role == Role::LmHead ? m_splitsHead : isProduct(role) || role == Role::Backward || role == Role::Optimizer)
            split(op);
        if (!isProduct(role))
            continue;
        const bool isSameSublayer = lastProduct != kNone && graph.nodes[lastProduct].owner == graph.nodes[op].owner &&
                                    sublayerOf(role) != Sublayer::None &&
                                    sublayerOf(role) == sublayerOf(roleOf(lastProduct));
        if (!isSameSublayer)
            closeSublayer();
        for (NodeId between = lastProduct.next(); isSameSublayer && between < op; ++between) {
            if (isCompute(graph.nodes[between].part) && roleOf(between) != Role::Backward &&
                roleOf(between) != Role::Optimizer)
                split(between);
        }
        lastProduct = op;
    }
    closeSublayer();
}

} // namespace nsx
