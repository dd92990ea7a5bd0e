#include "core/import/pytorch/json_probe.h"
#include "core/import/pytorch/pytorch_file.h"
#include "core/import/pytorch/pytorch_source.h"

#include <QDir>
#include <QRegularExpression>

namespace nsx {
namespace {

class PytorchImporter : public Importer {
    const Source& source() const override { return pytorchSource(); }

    QString captureCommands() const override {
        return "with torch.profiler.profile(on_trace_ready=torch.profiler.tensorboard_trace_handler(\"traces\")): ...\n"
               "vllm serve MODEL --profiler-config '{\"profiler\": \"torch\", \"torch_profiler_dir\": \"traces\"}'\n"
               "SGLANG_TORCH_PROFILER_DIR=traces python3 -m sglang.launch_server --model-path MODEL\n";
    }

    QStringList filePatterns() const override { return {"*.json", "*.json.gz"}; }
    bool recognises(const QString& path) const override { return isFromPytorch(path); }
    bool resembles(const QString& path) const override { return isJsonFile(path); }

    QString stemOf(const QString& path) const override {
        static const QRegularExpression ending(R"(\A\*_|(\.pt)?(\.trace)?(\.json)?(\.gz)?\z)",
                                               QRegularExpression::CaseInsensitiveOption);
        return QFileInfo(withoutHostName(path)).fileName().remove(ending);
    }

    /// An unpacked copy stands for its gzip file. SGLang's merged file repeats the others.
    QStringList tracesIn(const QString& folder) const override {
        static const QRegularExpression ending(R"((\.pt|-TP-\d+.*)\.trace\.json(\.gz)?\z)");
        static const QRegularExpression merged(R"(merged-(?![^/]*-TP-\d)[^/]*\z)");
        QMap<QString, QString> byName;
        for (const QString& name : QDir(folder).entryList(QDir::Files, QDir::Name | QDir::Reversed)) {
            const QString path = QDir(folder).filePath(name);
            // The profiler renames a file when it is whole. A rank's file that is empty must not pass unnoticed.
            if (!name.endsWith(".tmp") && (name.contains(ending) || isFromPytorch(path)))
                byName[name.endsWith(".gz") ? name.chopped(3) : name] = path;
        }
        QStringList ranks = byName.values();
        ranks.removeIf([](const QString& path) { return path.contains(merged); });
        return ranks.isEmpty() ? byName.values() : ranks;
    }

    std::unique_ptr<TraceFile> open(const QString& path, const ImportOptions&, Progress& progress) const override {
        return openPytorchFile(path, progress);
    }
};

} // namespace

const Importer& pytorchImporter() {
    static const PytorchImporter importer;
    return importer;
}

} // namespace nsx
