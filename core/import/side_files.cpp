#include "core/import/side_files.h"

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/import/secrets.h"
#include "core/import/text_file.h"

#include <QDir>
#include <QRegularExpression>

namespace nsx {
namespace {

constexpr std::array kSideFileNames = {"metadata.txt", "capture_meta.json", "nvidia_smi.csv"};
constexpr qsizetype kLongestValue = 8000;

QString plainText(const Json& value) {
    if (value.is_string())
        return value.get<QString>();
    if (!value.is_array())
        return value.is_null() ? QString()
                               : QString::fromStdString(value.dump(-1, ' ', false, Json::error_handler_t::replace));
    QStringList words;
    for (const Json& word : value)
        words << (word == kMasked ? kMasked : shellWord(plainText(word)));
    return words.join(' ');
}

Json masked(Json value) {
    if (value.is_string())
        return withoutSecrets(plainText(value).left(kLongestValue));
    if (!value.is_structured())
        return value;
    // In a command's list of words, the secret is the one after its option.
    bool followsSecretOption = false;
    for (const auto& item : value.items()) {
        const QString word = item.value().is_string() ? plainText(item.value()) : QString();
        const bool isSecret = value.is_array() ? followsSecretOption && !word.startsWith('-')
                                               : namesASecret(QString::fromStdString(item.key()));
        followsSecretOption = word.startsWith('-') && namesASecret(word);
        item.value() = isSecret ? Json(kMasked) : masked(item.value());
    }
    return value;
}

} // namespace

bool SideFiles::areIn(const QString& folder) {
    return std::any_of(kSideFileNames.begin(), kSideFileNames.end(),
                       [&](const char* name) { return QDir(folder).exists(name); });
}

void SideFiles::parseMetadata(const QString& text) {
    constexpr size_t kMostEntries = 200;
    static const QRegularExpression pair(R"(\A\s*([\w.-]+)\s*=\s*(.*?)\s*\z)");
    static const QRegularExpression title(R"(\A([a-z][\w.-]*):\s*\z)");
    static const QRegularExpression environment(R"(\A(env|environ|environment|printenv|std(out|err)|output)\z)");
    bool isInBlock = false;
    for (const QString& whole : text.split('\n')) {
        const QString line = whole.left(kLongestValue);
        if (const auto block = title.match(line); block.hasMatch()) {
            metadata.emplace_back(block.captured(1), QString());
            isInBlock = true;
        } else if (isInBlock) {
            QString& value = metadata.back().second;
            value += value.size() < kLongestValue ? line + '\n' : QString();
        } else if (const auto match = pair.match(line); match.hasMatch()) {
            metadata.emplace_back(match.captured(1), match.captured(2));
        }
        if (metadata.size() == kMostEntries)
            break;
    }
    std::erase_if(metadata, [](const auto& entry) { return entry.first.contains(environment); });
    for (auto& [key, value] : metadata)
        value = namesASecret(key) ? kMasked : withoutSecrets(value.trimmed());
    if (metadata.empty() && !text.trimmed().isEmpty())
        warnings << "`metadata.txt` has no `key=value` lines, so it was not read.";
}

void SideFiles::parseCapture(const QString& text, const QString& path) {
    const Json all = parseJsonObject(text, path);
    // Other scripts add to this file, the environment among other things.
    Json known = Json::object();
    for (const char* key :
         {"host", "slurm_job_id", "start_ts", "stop_ts", "target_command", "target_exit_code", "captures"}) {
        if (!all.contains(key))
            continue;
        known[key] = masked(all[key]);
        if (const QString value = plainText(known[key]); !value.isEmpty() && !known[key].is_object())
            capture.emplace_back(key, value);
    }
    captureJson = QByteArray::fromStdString(known.dump(-1, ' ', false, Json::error_handler_t::replace));
    if (const QString code = plainText(known.value("target_exit_code", Json()));
        !code.isEmpty() && code.toDouble() != 0)
        warnings << fill(
            "The captured command ended with the exit code %1, so the capture may stop short of what was meant.",
            named(code));
}

SideFiles SideFiles::read(const QString& folder) {
    SideFiles files;
    const std::array<std::function<void(const QString&)>, kSideFileNames.size()> parsers = {
        [&](const QString& path) { files.parseMetadata(readTextFile(path)); },
        [&](const QString& path) { files.parseCapture(readTextFile(path), path); },
        [&](const QString& path) { files.gpus = parseSmiCsv(readTextFile(path), files.warnings); }};
    for (size_t i = 0; i < parsers.size(); ++i) {
        try {
            if (QDir(folder).exists(kSideFileNames[i]))
                parsers[i](QDir(folder).filePath(kSideFileNames[i]));
        } catch (const Error& error) {
            files.warnings << fill("`%1` was not read. %2 %3", kSideFileNames[i], error.cause().english(),
                                   error.remedy().english());
        }
    }
    return files;
}

} // namespace nsx
