#include "core/analysis/analysis.h"
#include "core/analysis/model/demand.h"
#include "core/base/format.h"

#include <QFileInfo>

#include <cmath>

namespace nsx {
namespace {

class ConfigDemands {
public:
    ConfigDemands(const Run& run, const ClassStats& steps, const Model& model, const ModelConfig& config,
                  const GpuPeaks& peaks)
        : m_run(run), m_model(model), m_config(config), m_peaks(peaks), m_tokens(tokensOf(run, steps)),
          m_context(steps.context), m_requests(steps.requestsAStep) {
        if (const ModelOptions& options = run.modelInputs.options; areOptionsOf(run, model.kind)) {
            m_requests = options.tokens ? std::nullopt : m_requests;
            m_context = options.context ? options.context : m_context;
        }
    }

    Demands read() {
        const std::optional<Index> ranks = sharingRanks(m_run, m_model.example);
        if (const QString why = mismatch(ranks.has_value()); !why.isEmpty()) {
            return {.problem = fill("The model's config %1 was not used. %2",
                                    named(QFileInfo(m_run.modelInputs.configFile).fileName()), why)};
        }
        m_ranks = ranks.value_or(1);
        m_demands.knowsTokens = m_tokens.has_value();
        m_isDecoding = isDecoding();
        const double queries = m_config.heads * m_config.headSize / m_ranks;
        const double mlp = m_config.hidden * m_config.mlpSize / m_ranks;
        addWeights(Role::Qkv, m_config.hidden * (queries + 2 * keyWidth()));
        addWeights(Role::AttnOut, m_config.hidden * queries);
        addWeights(Role::MlpUp, (m_config.isGated ? 2 : 1) * mlp);
        addWeights(Role::MlpDown, mlp);
        addExperts();
        addHead();
        addAttention();
        addUnsplitBackward();
        describe();
        return m_demands;
    }

private:
    QString mismatch(bool knowsRanks) const {
        if (m_config.layers != m_model.depth) {
            return fill("It has %1, and the trace has %2. Name the config of the model that ran; of a pipeline, open "
                        "all stages together.",
                        counted(m_config.layers, "layer"), formatCount(m_model.depth));
        }
        if ((m_config.experts > 0) != (m_model.find(Role::Moe) != nullptr)) {
            return fill("It has %1, and the trace has %2. Name the config of the model that ran.",
                        m_config.experts > 0 ? "experts" : "no experts", m_config.experts > 0 ? "none" : "some");
        }
        return knowsRanks ? QString()
                          : "The layers are split over ranks that are not in the trace, so each one's share is "
                            "unknown. Open all ranks' traces together.";
    }

    /// Of a token's keys on one rank. Where there are more ranks than heads, each holds a copy of one.
    double keyWidth() const { return std::max(1.0, m_config.kvHeads / m_ranks) * m_config.headSize; }

    /// The mean number of keys that the last `count` tokens of a request attend to.
    double keysSeen(double count) const {
        const double context = m_context.value_or(0);
        const auto upTo = [&](double window) {
            const auto all = [&](double tokens) {
                return tokens <= window ? tokens * tokens / 2 : window * (tokens - window / 2);
            };
            return count == 0 ? std::min(context, window) : (all(context) - all(context - count)) / count;
        };
        return m_config.windowedShare * upTo(m_config.window) + (1 - m_config.windowedShare) * upTo(context);
    }

    /// Without labels, the tokens of a prefill are taken to be of whole prompts, or of one.
    double prompts() const {
        return m_requests.value_or(std::max(1.0, ratio(m_tokens.value_or(0), m_context.value_or(0))));
    }

    /// A config that says float32 is often run in 16 bits, so the kernel's name decides, or else that of the first
    /// product. An adapter's kernels may have another type than the weights.
    NumberType typeOf(const RoleStats& stats) const {
        const NumberType stated = m_config.type.value_or(NumberType::Half);
        const auto byName = [&](const RoleStats* of) { return of ? numberTypeOf(kernelOf(*of)) : std::nullopt; };
        const NumberType first = byName(m_model.find(Role::Qkv)).value_or(stated);
        const bool staysWide =
            (stats.role == Role::Attention || stats.role == Role::LmHead) && first > NumberType::Half;
        return hasAdapters() ? stated : byName(&stats).value_or(staysWide ? NumberType::Half : first);
    }

    QString kernelOf(const RoleStats& stats) const { return m_run.trace.names.text(stats.topKernel); }

    /// A quantized model may leave some layers whole, which their kernels show.
    std::optional<double> weightBytes(const RoleStats& stats) const {
        const bool isQuantized = m_config.quantizedBytes && stats.role != Role::LmHead &&
                                 (stats.role == Role::Moe || !m_config.quantizesOnlyExperts) &&
                                 !readsWholeWeights(kernelOf(stats));
        return isQuantized ? m_config.quantizedBytes : bytesOf(typeOf(stats));
    }

    /// Of one pass through all layers for `requests`.
    double cacheBytes(const RoleStats& attention, double requests) const {
        return 2 * requests * keysSeen(0) * keyWidth() * bytesOf(typeOf(attention)).value_or(2) * attention.uses /
               m_model.passes;
    }

    /// Whether each token is of a request of its own, and reads that one's cache. Without labels, a step that samples
    /// is taken to decode, unless it has whole prompts' worth of tokens and could not have read so much.
    bool isDecoding() const {
        if (m_model.kind != StepClass::Common && m_model.kind != StepClass::Other)
            return m_model.kind == StepClass::Decode;
        const RoleStats* attention = m_model.find(Role::Attention);
        if (m_model.hasBackward || !attention)
            return false;
        return m_tokens < m_context ||
               (m_model.find(Role::Sampling) && !isTooFast({cacheBytes(*attention, m_tokens.value_or(0))}, *attention));
    }

    bool isTooFast(const Demand& demand, const RoleStats& stats) const {
        return boundsOf(demand, m_peaks).longer() > stats.time;
    }

    /// More products in a layer than the model has: unmerged LoRA.
    bool hasAdapters() const {
        const auto exceeds = [&](Role role, double most) {
            const RoleStats* stats = m_model.find(role);
            return stats && stats->forwardProducts >= (most + 1) * stats->uses;
        };
        return exceeds(Role::Qkv, 4) || exceeds(Role::MlpDown, 2);
    }

    /// `read` and `used` are the weights of one layer that a pass reads, and that each of its `tokens` meets.
    void add(const RoleStats& stats, double read, double used, std::optional<double> tokens) {
        const double repeats = stats.repeats();
        Demand& demand = m_demands.roles[stats.role] = {.repeats = repeats, .type = typeOf(stats)};
        if (const std::optional<double> bytes = weightBytes(stats))
            demand.bytes = read * *bytes * stats.uses * repeats;
        if (tokens)
            demand.flops = 2 * used * *tokens / m_model.passes * stats.uses * repeats;
    }

    void addWeights(Role role, double weights) {
        if (const RoleStats* stats = m_model.find(role))
            add(*stats, weights, weights, m_tokens);
    }

    void addExperts() {
        const RoleStats* stats = m_model.find(Role::Moe);
        if (!stats || !m_tokens || layoutOf(m_run, m_model.example).exchangesTokens)
            return;
        const double width = (m_config.isGated ? 3 : 2) * m_config.hidden / m_ranks;
        const double always = width * m_config.sharedExpertSize + m_config.hidden * m_config.experts;
        const double chosen = m_config.experts *
                              (1 - std::pow(1 - m_config.expertsAToken / m_config.experts, *m_tokens / m_model.passes));
        add(*stats, always + chosen * width * m_config.expertSize,
            always + m_config.expertsAToken * width * m_config.expertSize, m_tokens);
        m_demands.assumptions << fill("Tokens choose experts evenly, so a layer reads %1 of its %2.",
                                      formatNumber(chosen), formatCount(int64_t(m_config.experts)));
    }

    /// Nothing says whether ranks split the head, or whether a prefill runs only each request's last token through it.
    /// The most work that fits into its time is taken. What none fits, and no token is chosen from, is another product.
    void addHead() {
        const RoleStats* stats = m_model.find(Role::LmHead);
        if (!stats)
            return;
        const bool gathers = std::any_of(m_model.shares.begin(), m_model.shares.end(),
                                         [&](Model::Share share) { return layoutOf(m_run, share).gathersAfterHead; });
        const bool hasPrompts = m_tokens && !m_isDecoding && !m_model.hasBackward;
        const std::optional<double> lastTokens = hasPrompts ? std::optional(prompts()) : m_tokens;
        for (const std::optional<double> tokens : {m_tokens, lastTokens}) {
            for (const double ranks : {gathers ? m_ranks : 1, m_ranks}) {
                const double weights = m_config.hidden * m_config.vocabulary / ranks;
                add(*stats, weights, weights, tokens);
                if (!isTooFast(m_demands.roles[Role::LmHead], *stats))
                    return;
            }
        }
        if (!m_model.find(Role::Sampling) && !m_model.find(Role::Loss))
            m_demands.roles[Role::LmHead] = {};
    }

    /// A mixed step's label does not say how its context is divided.
    void addAttention() {
        const RoleStats* stats = m_model.find(Role::Attention);
        const RoleStats* projections = m_model.find(Role::Qkv);
        if (!stats || !projections || !m_tokens || !m_context || m_model.kind == StepClass::Mixed)
            return;
        const double repeats = m_model.hasBackward ? std::max(3.0, projections->repeats()) : 1;
        const double tokens = *m_tokens * stats->uses / m_model.passes * repeats;
        const double queries = m_config.heads * m_config.headSize / m_ranks;
        const NumberType type = typeOf(*stats);
        // A request may check several drafted tokens in one step, or go on from a cached prefix.
        const double bytes =
            m_isDecoding ? cacheBytes(*stats, m_requests.value_or(*m_tokens))
                         : repeats * cacheBytes(*stats, prompts()) + 2 * tokens * queries * bytesOf(type).value_or(2);
        const double keys = keysSeen(m_isDecoding ? 0 : std::min(*m_context, *m_tokens / prompts()));
        m_demands.roles[Role::Attention] = {bytes, 4 * tokens * keys * queries, repeats, type};
    }

    /// Its products take about twice as long as the forward ones where all weights are trained, and as long where none
    /// is.
    void addUnsplitBackward() {
        const RoleStats* backward = m_model.find(Role::Backward);
        Demand sum = {0, 0};
        double time = 0;
        for (const RoleStats& stats : m_model.roles) {
            const Demand& forward = m_demands.roles[stats.role];
            if (stats.role == Role::Attention || !forward.flops || !forward.bytes || stats.repeats() > 1)
                continue;
            sum = {sum.bytes.value_or(0) + 2 * *forward.bytes, sum.flops.value_or(0) + 2 * *forward.flops, 1,
                   forward.type};
            time += stats.time;
        }
        if (backward && !hasAdapters() && time > 0 && 2 * backward->time > 3 * time)
            m_demands.roles[Role::Backward] = sum;
    }

    void describe() {
        const QString work =
            !m_tokens    ? QString()
            : !m_context ? fill(" A step has %1.", counted(std::llround(*m_tokens), "token"))
                         : fill(m_isDecoding ? " A step decodes %1, with a context of %2."
                                             : " A step has %1, in causal sequences of %2.",
                                counted(std::llround(*m_tokens), "token"), formatCount(std::llround(*m_context)));
        m_demands.assumptions.prepend(
            fill("A role's bytes are its weights by %1%2; attention's are the keys and values.%3",
                 named(QFileInfo(m_run.modelInputs.configFile).fileName()),
                 m_ranks > 1 ? fill(", split over %1", counted(int64_t(m_ranks), "rank")) : QString(), work));
        const auto isLeftWhole = [&](const RoleStats& stats) {
            return isProduct(stats.role) && stats.role != Role::LmHead && readsWholeWeights(kernelOf(stats));
        };
        if (m_config.quantizedBytes && std::any_of(m_model.roles.begin(), m_model.roles.end(), isLeftWhole))
            m_demands.assumptions
                << "The config is of a quantized model, but products that run in 16 bits count as such.";
        if (hasAdapters())
            m_demands.assumptions
                << "The layers have more products than the config has weights, as with LoRA. Those count as time only.";
    }

    const Run& m_run;
    const Model& m_model;
    const ModelConfig& m_config;
    const GpuPeaks& m_peaks;
    std::optional<double> m_tokens;
    std::optional<double> m_context;
    std::optional<double> m_requests;
    double m_ranks = 1;
    bool m_isDecoding = false;
    Demands m_demands;
};

} // namespace

Demands demandsByConfig(const Run& run, const ClassStats& steps, const Model& model, const ModelConfig& config,
                        const GpuPeaks& peaks) {
    return ConfigDemands(run, steps, model, config, peaks).read();
}

} // namespace nsx
