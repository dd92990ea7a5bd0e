#pragma once

#include <QString>

#include <vector>

namespace nsx {

/// What a setting decides, going by its key as people write it in names, in metadata and in options.
enum class SettingKind {
    Tensor,
    Pipeline,
    Data,
    Gpus,
    OtherParallelism,
    GlobalBatch,
    Batch,
    MicroBatch,
    Amount,     ///< May change how much work a step holds, such as a length.
    Repeat,     ///< A number that tells runs apart, such as a seed.
    Incidental, ///< Differs between any two captures: a date, a port, where the output goes.
    Other,
};
SettingKind kindOfSetting(const QString& key);
constexpr bool isParallelism(SettingKind kind) {
    return kind <= SettingKind::OtherParallelism;
}

/// What a run's name says, such as `llama_tp2_bs32_rank0`.
struct RunName {
    struct Setting {
        QString key;
        QString value;
        bool isGuess = false; ///< Any word with a number, which may as well be a model's name.

        /// Whether two files that differ in it cannot be of one job. Machines are called `cp12` too.
        bool tellsRunsApart() const { return !isGuess && kindOfSetting(key) != SettingKind::OtherParallelism; }
    };
    std::vector<Setting> settings;
    /// The other words, in lower case and without bare numbers, ranks, pids and time stamps: "llama".
    QString words;
    /// The name less what numbers its rank: "llama_tp2_bs32".
    QString withoutRank;
    bool namesRank = false;

    explicit RunName(const QString& name);
};

} // namespace nsx
