#pragma once

#include "core/trace/run_name.h"

#include <QStringList>

#include <optional>

namespace nsx {

/// One way in which a run was set up.
struct RunSetting {
    /// Where several have one key, the first of these wins.
    enum Source { Trace, Metadata, Command, Name, Guess };

    QString key;
    QString value;
    Source source = Trace;
    SettingKind kind = kindOfSetting(key);
};
using RunSettings = std::vector<RunSetting>;

/// From a command's words: `--dtype half`, `--seed=1`, and `--enforce-eager`, whose value is "yes". The other words
/// after the program, such as a model's name, are the setting `arguments`.
void addOptions(RunSettings& settings, const QStringList& words);
void addNameSettings(RunSettings& settings, const QString& name);

/// Null where there is none.
const RunSetting* findSetting(const RunSettings& settings, const QString& key);
/// The value of the first setting of that kind which is a whole number, from 1 to a million.
std::optional<int> countOfKind(const RunSettings& settings, SettingKind kind);
std::optional<int> batchOf(const RunSettings& settings);

/// Of each run's settings, those in which the runs differ. That a run lacks one is a difference only if it has others
/// from that source, and never for what a trace did not show or a name may not mean.
std::vector<RunSettings> differingSettings(const std::vector<RunSettings>& runs);

/// "tp=2 bs=32". Long values are cut.
QString settingsText(const RunSettings& settings);

} // namespace nsx
