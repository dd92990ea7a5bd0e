#include "core/trace/run_name.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// The keys that names have, by kind. In them `_` also stands for `-`, and for nothing.
constexpr std::array<std::pair<SettingKind, const char*>, 8> kKeys = {
    {{SettingKind::Tensor, "tp(?:_size)?|tensor_(?:model_)?parallel(?:_size)?"},
     {SettingKind::Pipeline, "pp(?:_size)?|pipeline_(?:model_)?parallel(?:_size)?"},
     {SettingKind::Data, "dp(?:_size)?|ddp|data_parallel(?:_size)?"},
     {SettingKind::Gpus, "(?:n|num)_gpus?|gpus|ranks|world(?:_size)?|ws"},
     {SettingKind::OtherParallelism, "[ecs]p(?:_size)?|expert_parallel_size|n?nodes|nproc_per_node"},
     {SettingKind::Batch, "[mg]?bs|bsz|b|(?:micro_|global_)?batch(?:_size)?|conc(?:urrency)?"},
     {SettingKind::Repeat, "run|trial|rep(?:eat|ort)?|seed|try|iter|exp|job|commit|build"},
     {SettingKind::Work, "seq(?:_len)?|len|ctx|context|kv|[io]sl|(?:in|out)(?:put)?(?:_len)?|layers|tokens|lr"}}};

QRegularExpression anyCase(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

QString withAnySeparator(QString pattern) {
    return pattern.replace('_', "[-_]?");
}

/// Each has the groups `key` and `value`, but for the number types. The last is the guess.
std::vector<QRegularExpression> settingPatterns() {
    QStringList keys;
    for (const auto& entry : kKeys)
        keys << withAnySeparator(entry.second);
    const QString number = R"((?<value>\d+(?:\.\d{1,4}(?!\d))?(?:[km](?![a-z]))?))";
    return {anyCase(R"((?<key>[a-z][a-z\d]*)=(?<value>[^_,\s]+))"),
            anyCase(R"((?<![a-z\d.])(?<value>\d{1,4})-?(?<key>gpu|node|rank)s?(?![a-z\d]))"),
            anyCase(R"((?<![a-z])(?<value>(?:nv|mx)?(?:fp|bf|tf|int)\d\d?)(?!\d))"),
            // After a digit, a lone b counts a model's billions of weights.
            anyCase(R"((?<![a-z])(?!(?<=\d)b(?![a-z]))(?<key>)" + keys.join('|') + ")[-_]?" + number +
                    R"((?!\d)(?![a-f]\d*(?![a-z])))"),
            anyCase(R"((?<![a-z\d])(?<key>[a-z]+)(?=[1-9]\d{0,4}(?!\d)))" + number + R"((?![a-z\d]))")};
}

} // namespace

SettingKind kindOfSetting(const QString& key) {
    static const std::vector<QRegularExpression> whole = [] {
        std::vector<QRegularExpression> patterns;
        patterns.reserve(kKeys.size());
        for (const auto& entry : kKeys)
            patterns.push_back(anyCase(QRegularExpression::anchoredPattern(withAnySeparator(entry.second))));
        return patterns;
    }();
    static const QRegularExpression incidental =
        anyCase(R"(\A(run_id|date.*|.*_ts|slurm_.*|command.*|nvidia_smi|host(name)?|o|.*(port|addr|log|name))\z|)"
                R"(\A(out|output|save|result|log|profil|trace|rdzv|wandb)(?!.*(len|tokens)))");
    for (size_t i = 0; i < whole.size(); ++i) {
        if (key.contains(whole[i]))
            return kKeys[i].first;
    }
    return key.contains(incidental) && !key.contains("model") ? SettingKind::Incidental : SettingKind::Work;
}

RunName::RunName(const QString& name) : withoutRank(name) {
    // vLLM's and SGLang's profilers write a rank's place in each group, not the group's size.
    static const QRegularExpression rank = anyCase(
        R"(dp\d+_pp\d+_tp\d+_dcp\d+_ep\d+|(?-i)-TP-\d+(?:-[DPE]P-\d+)*(?i)|)"
        R"((?<![a-z])(?:(?:local[-_]?|global[-_]?)?rank|worker(?:[-_]?process)?|proc|pid|node|host|task)[-_]?\d+)");
    static const QRegularExpression looseEnds(R"(\A[-_.]+|[-_.]+\z|(?<=[-_.])[-_.]+)");
    static const std::vector<QRegularExpression> patterns = settingPatterns();
    namesRank = name.contains(rank);
    if (namesRank)
        withoutRank.remove(rank).remove(looseEnds);

    QString rest = withoutRank;
    for (const QRegularExpression& pattern : patterns) {
        const bool isCount = &pattern == &patterns[1];
        for (const QRegularExpressionMatch& match : pattern.globalMatch(rest)) {
            const QString key = match.captured("key").toLower() + (isCount ? "s" : "");
            settings.push_back({key.isEmpty() ? "dtype" : key, match.captured("value"), &pattern == &patterns.back()});
        }
        rest.replace(pattern, "_");
    }
    static const QRegularExpression separator(R"([-_.,\s]+)");
    static const QRegularExpression counter(R"(\A\d+\z|(?<=[a-z])(?:0\d+|\d{5,})\z)");
    QStringList kept = rest.toLower().split(separator).replaceInStrings(counter, QString());
    kept.removeAll(QString());
    words = kept.join('_');
}

} // namespace nsx
