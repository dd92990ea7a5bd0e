#include "core/analysis/model/model_config.h"

#include "core/base/error.h"
#include "core/base/files/text_file.h"
#include "core/base/json.h"
#include "core/base/text.h"

#include <QRegularExpression>

namespace nsx {
namespace {

using Keys = std::initializer_list<const char*>;

/// A config's values, each under the several names that transformers' models give it.
class ConfigReader {
public:
    explicit ConfigReader(const QString& path) : m_path(path), m_all(parseJsonObject(readTextFile(path), path)) {
        m_text = m_all.value("text_config", Json()).is_object() ? withDefaults(m_all["text_config"]) : m_all;
    }

    ModelConfig read() const {
        refuseOtherKinds();
        ModelConfig config;
        config.layers = int64_t(required({"num_hidden_layers", "n_layer", "num_layers", "n_layers"}));
        config.hidden = required({"hidden_size", "n_embd", "d_model"});
        config.heads = required({"num_attention_heads", "n_head", "n_heads"});
        const bool sharesOneHead = find({"multi_query"}) == true && find({"new_decoder_architecture"}) != true;
        config.kvHeads = sharesOneHead ? 1 : size({"num_key_value_heads", "num_kv_heads"}).value_or(config.heads);
        config.headSize = size({"head_dim"}).value_or(config.hidden / config.heads);
        config.vocabulary = required({"vocab_size"});
        config.isGated = isGated();
        const Keys mlp = {"intermediate_size", "n_inner", "ffn_dim", "ffn_hidden_size"};
        config.mlpSize = config.isGated ? required(mlp) : size(mlp).value_or(4 * config.hidden);
        // Llama 4's `intermediate_size` is its experts'.
        config.mlpSize = size({"intermediate_size_mlp"}).value_or(config.mlpSize);
        readExperts(config);
        readWindow(config);
        readTypes(config);
        return config;
    }

private:
    /// transformers saves of a `text_config` only what differs from its class's defaults.
    static Json withDefaults(const Json& text) {
        static const Json defaults = Json::parse(R"({
            "llama": {"hidden_size": 4096, "intermediate_size": 11008, "num_hidden_layers": 32,
                      "num_attention_heads": 32, "vocab_size": 32000},
            "gemma3_text": {"hidden_size": 2304, "intermediate_size": 9216, "num_hidden_layers": 26,
                            "num_attention_heads": 8, "num_key_value_heads": 4, "head_dim": 256, "vocab_size": 262208,
                            "sliding_window": 4096, "sliding_window_pattern": 6}})");
        Json whole = defaults.value(wordIn(text.value("model_type", Json())).toStdString(), Json::object());
        whole.update(text);
        return whole;
    }

    [[noreturn]] void refuse(const Message& cause) const {
        throw Error(m_path, cause,
                    Message::tr("Limits are worked out for dense, grouped-query and mixture-of-experts decoders, from "
                                "the `config.json` that lies beside the weights."));
    }

    Json find(Keys keys) const {
        for (const char* key : keys) {
            if (m_text.contains(key) && !m_text[key].is_null())
                return m_text[key];
        }
        return {};
    }

    static QString wordIn(const Json& json) { return json.is_string() ? json.get<QString>().toLower() : QString(); }

    /// Nothing for 0, which stands for "none" in some configs.
    std::optional<double> size(Keys keys) const {
        constexpr double kLargest = 1e9;
        const Json value = find(keys);
        if (value.is_null() || value == 0)
            return std::nullopt;
        if (!value.is_number() || value < 1 || value > kLargest)
            refuse(Message::tr("Its %1 is not one positive number.").with(named(*keys.begin())));
        return value.get<double>();
    }

    double required(Keys keys) const {
        const std::optional<double> value = size(keys);
        if (!value)
            refuse(Message::tr("It has no %1.").with(named(*keys.begin())));
        return *value;
    }

    void refuseOtherKinds() const {
        static const QRegularExpression otherKind("^(kv_lora_rank|state_size|ssm_|mamba_|linear_(conv|key|num)|hybrid_|"
                                                  "block_configs|cross_attention_layers)");
        for (const auto& item : m_text.items()) {
            const QString key = QString::fromStdString(item.key());
            if ((key.contains(otherKind) && !item.value().is_null()) ||
                (key == "is_encoder_decoder" && item.value() == true))
                refuse(Message::tr("Its %1 shows a kind of model whose work is not known here.").with(named(key)));
        }
        for (const Json& kind : find({"layer_types"})) {
            if (!QStringList({"full_attention", "sliding_attention", "chunked_attention"}).contains(wordIn(kind)))
                refuse(Message::tr("Its %1 shows a kind of model whose work is not known here.")
                           .with(named("layer_types")));
        }
    }

    /// No key says whether the MLP has a gate. Nearly all with SiLU have one.
    bool isGated() const {
        static const QRegularExpression plain(
            R"(\A(gpt2|gptj|gpt_(neo|neox|bigcode)|opt|bloom|falcon|phi|mpt|persimmon)"
            R"(|starcoder2|nemotron|bert|(xlm-)?roberta)\z)");
        const QString type = wordIn(find({"model_type"}));
        if (type.contains(plain))
            return false;
        const QString activation = wordIn(find({"hidden_act", "hidden_activation", "activation_function"}));
        if (!type.startsWith("gemma") && !QStringList({"", "silu", "swish", "swiglu", "geglu"}).contains(activation))
            refuse(Message::tr("Whether the MLP of a %1 model has a gate is not known here.").with(named(type)));
        return true;
    }

    void readExperts(ModelConfig& config) const {
        config.experts = size({"num_local_experts", "num_experts", "n_routed_experts"}).value_or(0);
        if (config.experts == 0)
            return;
        config.expertsAToken = std::min(config.experts, required({"num_experts_per_tok", "experts_per_token"}));
        config.expertSize = required({"moe_intermediate_size", "intermediate_size"});
        const bool hasOneShared = wordIn(find({"model_type"})).startsWith("llama4");
        config.sharedExpertSize =
            size({"shared_expert_intermediate_size", "shared_intermediate_size"})
                .value_or(size({"n_shared_experts", "num_shared_experts"}).value_or(hasOneShared) * config.expertSize);
    }

    void readWindow(ModelConfig& config) const {
        config.window = size({"sliding_window", "attention_chunk_size"}).value_or(0);
        if (config.window == 0 || find({"use_sliding_window"}) == false)
            return;
        if (const Json kinds = find({"layer_types"}); !kinds.empty()) {
            config.windowedShare =
                1 - double(std::count(kinds.begin(), kinds.end(), "full_attention")) / double(kinds.size());
        } else if (const std::optional<double> period = size({"sliding_window_pattern"})) {
            config.windowedShare = 1 - 1 / *period;
        } else {
            config.windowedShare = wordIn(find({"model_type"})) == "gemma2" ? 0.5 : 1;
        }
    }

    void readTypes(ModelConfig& config) const {
        for (const Json& stated :
             {m_all.value("torch_dtype", Json()), m_all.value("dtype", Json()), find({"dtype", "torch_dtype"})}) {
            if (wordIn(stated).endsWith("float16") || wordIn(stated) == "float32")
                config.type = wordIn(stated) == "float32" ? NumberType::Fp32 : NumberType::Half;
        }
        const Json quantization = m_all.value("quantization_config", find({"quantization_config"}));
        if (!quantization.is_object())
            return;
        // Each method has keys of its own, at a depth of its own.
        const Json flat = quantization.flatten();
        static const QRegularExpression width(R"(\A/(bits|w_bit|config_groups/[^/]+/weights/num_bits)\z)");
        const QString method = wordIn(flat.value("/quant_algo", flat.value("/quant_method", Json())));
        double bits = method.contains("fp4") || flat.value("/load_in_4bit", Json()) == true   ? 4
                      : method.contains("fp8") || flat.value("/load_in_8bit", Json()) == true ? 8
                                                                                              : 0;
        for (const auto& item : flat.items()) {
            if (QString::fromStdString(item.key()).contains(width) && item.value().is_number())
                bits = item.value().get<double>();
        }
        if (bits < 1 || bits > 16)
            refuse(Message::tr("Its %1 does not say how wide a weight is.").with(named("quantization_config")));
        config.quantizedBytes = bits / 8;
        config.quantizesOnlyExperts = method == "mxfp4" && config.experts > 0;
    }

    QString m_path;
    Json m_all;
    Json m_text; ///< The language model's part.
};

} // namespace

ModelConfig ModelConfig::load(const QString& path) {
    return ConfigReader(path).read();
}

} // namespace nsx
