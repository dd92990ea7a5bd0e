#include "core/import/side_files/side_files.h"

#include "core/base/error.h"
#include "core/base/files/text_file.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/import/side_files/secrets.h"
#include "core/import/side_files/smi_csv.h"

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

/// metadata.txt becomes metadata_HOST.txt.
QString nameFor(QString plainName, const QString& suffix) {
    return suffix.isEmpty() ? plainName : plainName.insert(plainName.lastIndexOf('.'), '_' + suffix);
}

/// The suffixes of the other nodes, node2 before node10. A name such as `nvidia_smi_old.csv` is no proof of a node:
/// that takes a trace from it, or the capture script's own record.
QStringList otherNodesIn(const QDir& folder, const std::vector<SourceFile>& traces, QStringList& warnings) {
    static const QRegularExpression sideFile(
        R"(\A(?|metadata_(.+)\.txt|capture_meta_(.+)\.json|nvidia_smi_(.+)\.csv)\z)");
    QStringList suffixes;
    for (const QString& name : folder.entryList(QDir::Files)) {
        const NodeFiles node = {sideFile.match(name).captured(1)};
        if (node.suffix.isEmpty())
            continue;
        const auto isFromNode = [&](const SourceFile& file) { return node.namesFile(file) || node.isHostOf(file); };
        if (folder.exists(nameFor("capture_meta.json", node.suffix)) ||
            std::any_of(traces.begin(), traces.end(), isFromNode))
            suffixes << node.suffix;
        else if (name.endsWith(".csv"))
            warnings << fill("%1 was not read: no trace and no `capture_meta` file is from a node of that name.",
                             named(name));
    }
    std::sort(suffixes.begin(), suffixes.end(),
              [](const QString& a, const QString& b) { return std::pair(a.size(), a) < std::pair(b.size(), b); });
    suffixes.removeDuplicates();
    return suffixes;
}

void readNode(const QDir& folder, NodeFiles& node, SideFiles& files) {
    std::vector<SmiGpu> gpus;
    const std::array<std::function<void(const QString&)>, kSideFileNames.size()> parsers = {
        [&](const QString& path) { node.metadata = parseMetadata(readTextFile(path), path, files.warnings); },
        [&](const QString& path) { parseCapture(readTextFile(path), path, node, files.warnings); },
        [&](const QString& path) {
            gpus = parseSmiCsv(readTextFile(path), QFileInfo(path).fileName(), files.warnings);
        }};
    for (size_t i = 0; i < parsers.size(); ++i) {
        const QString name = nameFor(kSideFileNames[i], node.suffix);
        if (!folder.exists(name))
            continue;
        files.paths << folder.filePath(name);
        try {
            parsers[i](files.paths.last());
        } catch (const Error& error) {
            files.warnings << fill("%1 was not read. %2", named(name), error.explanation());
        }
    }
    for (SmiGpu& gpu : gpus) {
        gpu.node = size_t(&node - files.nodes.data());
        gpu.host = files.nodes.size() > 1 ? printable(elided(node.host(), 60)) : QString();
        files.gpus.push_back(std::move(gpu));
    }
}

} // namespace

NodeFiles::Entries parseMetadata(const QString& text, const QString& path, QStringList& warnings) {
    constexpr size_t kMostEntries = 200;
    static const QRegularExpression pair(R"(\A\s*([\w.-]+)\s*=\s*(.*?)\s*\z)");
    static const QRegularExpression title(R"(\A([a-z][\w.-]*):\s*\z)");
    static const QRegularExpression environment(R"(\A(env|environ|environment|printenv|std(out|err)|output)\z)");
    NodeFiles::Entries metadata;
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
        warnings << fill("%1 has no `key=value` lines, so it was not read.", named(QFileInfo(path).fileName()));
    return metadata;
}

void parseCapture(const QString& text, const QString& path, NodeFiles& node, QStringList& warnings) {
    const Json all = parseJsonObject(text, path);
    // Other scripts add to this file, the environment among other things.
    Json known = Json::object();
    for (const char* key :
         {"host", "slurm_job_id", "start_ts", "stop_ts", "target_command", "target_exit_code", "captures"}) {
        if (!all.contains(key))
            continue;
        known[key] = masked(all[key]);
        if (const QString value = plainText(known[key]); !value.isEmpty() && !known[key].is_object())
            node.capture.emplace_back(key, value);
    }
    node.captureJson = QByteArray::fromStdString(known.dump(-1, ' ', false, Json::error_handler_t::replace));
    if (const QString code = plainText(known.value("target_exit_code", Json()));
        !code.isEmpty() && code.toDouble() != 0)
        warnings << fill(
            "The captured command ended with the exit code %1%2, so the capture may stop short of what was meant.",
            named(code), node.suffix.isEmpty() ? QString() : " on " + named(node.suffix));
}

bool hasSideFilesIn(const QString& folder) {
    return std::any_of(kSideFileNames.begin(), kSideFileNames.end(),
                       [&](const char* name) { return QDir(folder).exists(name); }) ||
           !QDir(folder).entryList({nameFor("capture_meta.json", "*")}, QDir::Files).isEmpty();
}

SideFiles readSideFiles(const QString& folder, const std::vector<SourceFile>& traces) {
    SideFiles files;
    for (const QString& suffix : otherNodesIn(folder, traces, files.warnings))
        files.nodes.push_back({suffix});
    for (NodeFiles& node : files.nodes)
        readNode(folder, node, files);
    return files;
}

} // namespace nsx
