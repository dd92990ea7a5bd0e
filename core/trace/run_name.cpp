#include "core/trace/run_name.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// The keys that names have, by kind. In them `_` also stands for `-`, and for nothing.
constexpr std::array<std::pair<SettingKind, const char*>, 10> kKeys = {
    {{SettingKind::Tensor, "tp(?:_size)?|tensor_(?:model_)?parallel(?:_size)?"},
     {SettingKind::Pipeline, "pp(?:_size)?|pipeline_(?:model_)?parallel(?:_size)?"},
     {SettingKind::Data, "dp(?:_size)?|ddp|data_parallel(?:_size)?"},
     {SettingKind::Gpus, "(?:n|num)_gpus?|gpus|ranks|world(?:_size)?"},
     {SettingKind::OtherParallelism, "[ecs]p(?:_size)?|expert_parallel_size|n?nodes|nproc_per_node"},
     {SettingKind::GlobalBatch, "gbs|global_batch(?:_size)?"},
     {SettingKind::Batch, "bs|bsz|batch(?:_size)?|conc(?:urrency)?"},
     {SettingKind::MicroBatch, "mbs|micro_batch(?:_size)?"},
     {SettingKind::Repeat, "run|trial|rep(?:eat|ort)?|seed|try|iter|exp|job|commit|build"},
     {SettingKind::Amount,
      "(?:max_num_)?seqs|seq(?:_len)?|len|ctx|context|kv|[io]sl|(?:in|out)(?:put)?(?:_len)?|tokens"}}};

QRegularExpression anyCase(const QString& pattern) {
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

QString withAnySeparator(QString pattern) {
    return pattern.replace('_', "[-_]?");
}

struct SettingPattern {
    QRegularExpression expression; ///< It has the group `value`, and may have `key`.
    const char* key = "%1";
    bool isGuess = false;
};

/// Each takes its matches away from the later ones.
std::vector<SettingPattern> settingPatterns() {
    QStringList keys;
    for (const auto& entry : kKeys)
        keys << withAnySeparator(entry.second);
    const QString number = R"((?<value>\d+(?:\.\d{1,4}(?!\d))?(?:[km](?![a-z]))?))";
    return {{anyCase(R"((?<![a-z\d.=])(?<value>\d{1,4})-?(?<key>gpu|node|rank)s?(?![a-z\d]))"), "%1s"},
            {anyCase(R"((?<![a-z\d.=])(?<value>(?:\d+x)?\d{1,3}(?:\.\d)?b)(?![a-z\d]))"), "size"},
            {anyCase("(?<![a-z])(?<key>" + keys.join('|') + ")[-_=]?" + number + R"((?!\d)(?![a-f]\d*(?![a-z])))")},
            {anyCase(R"((?<key>[a-z][a-z\d]*)=(?<value>[^_,\s=]+?)(?=-[a-z][a-z\d]*=|-?[_,\s]|\z))")},
            {anyCase(R"((?<![a-z])(?<value>(?:nv|mx)?(?:fp|bf|tf|int)\d\d?)(?!\d))"), "dtype"},
            {anyCase(R"((?<![a-z\d])(?<key>[a-z]+)(?=[1-9]\d{0,4}(?!\d)))" + number + R"((?![a-z\d]))"), "%1", true}};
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
    static const QRegularExpression incidental = anyCase(
        R"(\A(run_id|date.*|.*_ts|slurm_.*|command.*|nvidia_smi|standalone|host(name)?|o|.*(port|addr|log|name))\z|)"
        R"(\A(out|output|save|result|log|profil|trace|rdzv|wandb)(?!.*(len|tokens)))");
    static const QRegularExpression amount = anyCase("seq|len|tokens|prompts|requests|batch|accum|concurren");
    for (size_t i = 0; i < whole.size(); ++i) {
        if (key.contains(whole[i]))
            return kKeys[i].first;
    }
    if (key.contains(incidental) && !key.contains("model"))
        return SettingKind::Incidental;
    return key.contains(amount) ? SettingKind::Amount : SettingKind::Other;
}

RunName::RunName(const QString& name) : withoutRank(name) {
    // vLLM's and SGLang's profilers write a rank's place in each group, not the group's size.
    static const QRegularExpression rank = anyCase(
        R"(dp\d+_pp\d+_tp\d+_dcp\d+_ep\d+|(?-i)-TP-\d+(?:-[DPE]P-\d+)*(?i)|)"
        R"((?<![a-z])(?:(?:local[-_]?|global[-_]?)?rank|worker(?:[-_]?process)?|proc|pid|node|host|task)[-_]?\d+)");
    static const QRegularExpression looseEnds(R"(\A[-_.]+|[-_.]+\z|(?<=[-_.])[-_.]+)");
    static const std::vector<SettingPattern> patterns = settingPatterns();
    static const QRegularExpression date(
        R"((?<!\d)20\d\d-\d\d-\d\d(?:T\d\d[-:]?\d\d(?:[-:]?\d\d)?Z?)?|(?<!\d)20\d{6}T\d{4,6}Z?)");
    namesRank = name.contains(rank);
    if (namesRank)
        withoutRank.remove(rank).remove(looseEnds);

    QString rest = QString(withoutRank).remove(date);
    for (const SettingPattern& pattern : patterns) {
        for (const QRegularExpressionMatch& match : pattern.expression.globalMatch(rest)) {
            settings.push_back({QString(pattern.key).replace("%1", match.captured("key").toLower()),
                                match.captured("value"), pattern.isGuess});
        }
        rest.replace(pattern.expression, "_");
    }
    static const QRegularExpression separator(R"([-_.,\s]+)");
    static const QRegularExpression counter(R"(\A\d+\z|(?<=[a-z])(?:0\d+|\d{5,})\z)");
    QStringList kept = rest.toLower().split(separator).replaceInStrings(counter, QString());
    kept.removeAll(QString());
    words = kept.join('_');
}

} // namespace nsx
