#pragma once

#include "core/analysis/model/model_inputs.h"
#include "tests/support/diagnosis.h"
#include "tests/support/export_builder.h"
#include "tests/support/files.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace nsx::test {

/// A small Llama on a GPU of 1,000 GB/s and 100 TFLOP/s. A layer's weights are 3, 1, 8 and 4 million for qkv, attn_out,
/// mlp_up and mlp_down, and the head's are 10 million. At two bytes each, a million take 2 µs at the peak.
struct DecoderModel {
    int layers = 4;
    int ranks = 1;
    /// The layers of each stage before the one with `layers` and the head. Each has `ranks`; they pass nothing on.
    std::vector<int> earlierStages;
    QString label = "decode_step";
    QString gemm = "nvjet_tst";
    QString attention = "flash_fwd_kernel";
    bool hasExperts = false;
    bool sumsAttention = true;
    /// Microseconds on one rank, which more ranks share but for `fixed`.
    std::map<Role, double> micros = {{Role::Qkv, 8},      {Role::Attention, 40}, {Role::AttnOut, 4}, {Role::MlpUp, 20},
                                     {Role::MlpDown, 10}, {Role::Moe, 100},      {Role::LmHead, 25}};
    double fixed = 0;
    std::optional<int> slowLayer;
    QJsonObject config = {{"model_type", "llama"},    {"hidden_size", 1000},       {"intermediate_size", 4000},
                          {"num_hidden_layers", 4},   {"num_attention_heads", 10}, {"vocab_size", 10000},
                          {"torch_dtype", "bfloat16"}};
    ModelOptions options = {.tokens = 8, .context = 1000, .peakGbps = 1000, .peakTflops = 100};

    QString writeTrace() const {
        ExportBuilder builder;
        for (int rank = 0; rank < ranks * int(earlierStages.size() + 1); ++rank) {
            Worker& w = builder.worker(10 + rank, rank);
            for (int step = 0; step < 6; ++step)
                runStep(w, size_t(rank / ranks));
        }
        return builder.path();
    }
    QString writeConfig() const { return scratchFile("config.json", QJsonDocument(config).toJson()); }

    ExplanationPtr explained() const {
        RunOptions all = {.model = options};
        all.model.file = writeConfig();
        return explain(openPath(writeTrace(), all), {});
    }

private:
    void runStep(Worker& w, size_t stage) const {
        const bool hasHead = stage == earlierStages.size();
        double factor = 1;
        const auto launch = [&](const QString& name, Role role) {
            w.grid = int(role) + 1;
            w.launch(name, std::llround(factor * (fixed + (micros.at(role) - fixed) / ranks) * kMicrosecond));
        };
        const auto product = [&](Role role) { launch(gemm + '_' + QString::number(ranks), role); };
        const auto sumAndNorm = [&](bool sums) {
            if (ranks > 1 && sums)
                w.launch("ncclDevKernel_AllReduce_Sum_bf16_RING_LL", 3 * kMicrosecond);
            w.launch("rms_norm_kernel", 2 * kMicrosecond);
        };
        w.push(label);
        w.launch("indexSelectLargeIndex", 20 * kMicrosecond);
        w.launch("rms_norm_kernel", 2 * kMicrosecond);
        for (int layer = 0; layer < (hasHead ? layers : earlierStages[stage]); ++layer) {
            factor = layer == slowLayer ? 2 : 1;
            product(Role::Qkv);
            launch(attention, Role::Attention);
            product(Role::AttnOut);
            sumAndNorm(sumsAttention);
            if (hasExperts) {
                launch("fused_moe_kernel", Role::Moe);
            } else {
                product(Role::MlpUp);
                product(Role::MlpDown);
            }
            sumAndNorm(true);
        }
        factor = 1;
        if (hasHead) {
            launch("nvjet_head", Role::LmHead);
            w.launch("reduce_kernel<ArgMaxOps>", 5 * kMicrosecond);
        }
        w.pop();
    }
};

/// These end the test program where the figure is missing.
inline const Model& modelOf(const Explanation& explanation) {
    if (!explanation.analysis.model)
        qFatal("There is no model.");
    return *explanation.analysis.model;
}

inline const RoleStats& statsOf(const Explanation& explanation, Role role) {
    const RoleStats* stats = modelOf(explanation).find(role);
    if (!stats)
        qFatal("There is no %s.", roleKey(role));
    return *stats;
}

} // namespace nsx::test
