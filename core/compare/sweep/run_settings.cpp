#include "core/compare/sweep/run_settings.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// What the runs have under one key.
struct Spread {
    QSet<QString> values;
    size_t runs = 0;
    RunSetting::Source source = RunSetting::Guess;
};

RunSettings withoutRepeatedKeys(const RunSettings& settings) {
    RunSettings kept;
    QSet<QString> keys;
    for (const RunSetting& setting : settings) {
        if (setting.kind != SettingKind::Incidental && !keys.contains(setting.key))
            kept.push_back(setting);
        keys << setting.key;
    }
    return kept;
}

} // namespace

void addOptions(RunSettings& settings, const QStringList& words) {
    constexpr qsizetype kMostWords = 1000;
    static const QRegularExpression option(R"((?s)\A--?([a-zA-Z][\w.-]*)(?:=(.*))?\z)");
    static const QRegularExpression number(R"(\A\d+\z)");
    QStringList arguments;
    for (qsizetype i = 1; i < std::min(kMostWords, words.size()); ++i) {
        const QRegularExpressionMatch match = option.match(words[i]);
        const QString next = words.value(i + 1);
        if (!match.hasMatch()) {
            // A bare number may well be that of the GPUs.
            if (!words[i].contains(number))
                arguments << words[i];
        } else if (match.hasCaptured(2) || next.isEmpty() || next.contains(option) || next.endsWith(".py")) {
            settings.push_back(
                {match.captured(1), match.hasCaptured(2) ? match.captured(2) : "yes", RunSetting::Command});
        } else {
            settings.push_back({match.captured(1), words[++i], RunSetting::Command});
        }
    }
    if (!arguments.isEmpty())
        settings.push_back({"arguments", arguments.join(' '), RunSetting::Command});
}

void addNameSettings(RunSettings& settings, const QString& name) {
    for (const RunName::Setting& setting : RunName(name).settings)
        settings.push_back({setting.key, setting.value, setting.isGuess ? RunSetting::Guess : RunSetting::Name});
}

const RunSetting* findSetting(const RunSettings& settings, const QString& key) {
    const auto found =
        std::find_if(settings.begin(), settings.end(), [&](const RunSetting& one) { return one.key == key; });
    return found == settings.end() ? nullptr : &*found;
}

std::optional<int> countOfKind(const RunSettings& settings, SettingKind kind) {
    for (const RunSetting& setting : settings) {
        if (const int count = setting.value.toInt(); setting.kind == kind && count >= 1 && count <= 1'000'000)
            return count;
    }
    return std::nullopt;
}

std::optional<int> batchOf(const RunSettings& settings) {
    const std::optional<int> global = countOfKind(settings, SettingKind::GlobalBatch);
    return global ? global : countOfKind(settings, SettingKind::Batch);
}

std::vector<RunSettings> differingSettings(const std::vector<RunSettings>& runs) {
    std::vector<RunSettings> differing;
    QHash<QString, Spread> byKey;
    std::array<size_t, RunSetting::Guess + 1> runsWithSource{};
    for (const RunSettings& settings : runs) {
        for (const RunSetting& setting : differing.emplace_back(withoutRepeatedKeys(settings))) {
            Spread& spread = byKey[setting.key];
            spread.values << setting.value;
            ++spread.runs;
            spread.source = std::min(spread.source, setting.source);
        }
        for (const RunSetting::Source source : {RunSetting::Metadata, RunSetting::Command}) {
            const auto isFromIt = [source](const RunSetting& one) { return one.source == source; };
            runsWithSource[source] += std::any_of(settings.begin(), settings.end(), isFromIt) ? 1 : 0;
        }
        runsWithSource[RunSetting::Name] += settings.empty() ? 0 : 1;
    }
    for (RunSettings& settings : differing) {
        std::erase_if(settings, [&](const RunSetting& setting) {
            const Spread& spread = byKey[setting.key];
            return spread.values.size() == 1 && spread.runs >= runsWithSource[spread.source];
        });
    }
    return differing;
}

QString settingsText(const RunSettings& settings) {
    QStringList pairs;
    for (const RunSetting& setting : settings)
        pairs << setting.key + '=' + elided(setting.value, 40);
    return printable(pairs.join(' '));
}

} // namespace nsx
