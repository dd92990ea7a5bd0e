#include "core/base/format.h"
#include "core/import/event_clock.h"
#include "core/import/importer.h"
#include "core/import/nsys/export_reader.h"
#include "core/import/nsys/file_probe.h"
#include "core/import/nsys/memory_need.h"
#include "core/import/nsys/nsys_source.h"
#include "core/import/nsys/target_reader.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace nsx {
namespace {

class NsysFile : public TraceFile {
public:
    NsysFile(const QString& path, const ImportOptions& options, Progress& progress)
        : m_file(path, progress, options.usesPageScanner) {}

    QString path() const override { return m_file.path(); }
    qint64 bytes() const override { return QFileInfo(m_file.databasePath()).size(); }

    Clock clock(bool) const override {
        const Nanos origin = findOrigin(m_file);
        return {origin, origin > kYear2000 ? 0 : readSessionStart(m_file)};
    }

    std::optional<Span> kernelStarts() const override {
        TimeBounds bounds = {findOrigin(m_file)};
        for (const char* table :
             {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL", "CUPTI_ACTIVITY_KIND_GRAPH_TRACE"})
            m_file.forEachRow(table, {"start"}, [&](RowView row) { bounds.add(row[0]); });
        return bounds.span;
    }

    int64_t memoryNeed(bool withTimeline, std::optional<Span> span) const override {
        return nsx::memoryNeed(m_file, withTimeline, span);
    }

    FileDraft read(Nanos zero, Span wanted, TraceBuilder& builder) const override {
        return readExport(m_file, zero, wanted, builder);
    }

    QStringList schema() const override {
        SqlConnection connection(m_file.databasePath(), m_file.path());
        QStringList lines;
        for (const TableSchema& table : m_file.tables()) {
            const std::optional<int64_t> rows = connection.countRows(table);
            lines << printable(
                fill("%1 (%2): %3", table.name, rows ? counted(*rows, "row") : "damaged", table.columns.join(", ")));
        }
        return lines;
    }

private:
    ExportFile m_file;
};

class NsysImporter : public Importer {
    const Source& source() const override { return nsysSource(); }

    QString captureCommands() const override {
        return "nsys profile --trace=cuda,nvtx,osrt --cuda-graph-trace=node -o trace python3 serve.py\n"
               "nsys export --type sqlite --include-json true trace.nsys-rep\n"
               "nsys-llm-capture -- python3 serve.py    # both, with nvidia-smi and the run's settings\n";
    }

    QStringList filePatterns() const override { return {"*.sqlite", "*.sqlite3", "*.db", "*.gz", "*.nsys-rep"}; }
    bool recognises(const QString& path) const override { return isFromNsys(path); }

    QString stemOf(const QString& path) const override {
        static const QRegularExpression ending(R"((\.(sqlite3?|db|nsys-rep|qdrep|qdstrm))?(\.gz)?\z)",
                                               QRegularExpression::CaseInsensitiveOption);
        return QFileInfo(path).fileName().remove(ending);
    }

    /// A capture's export where it has one, else its report, else what nsys left unconverted.
    QStringList tracesIn(const QString& folder) const override {
        QMap<QString, QString> byStem;
        for (const QStringList& patterns :
             {QStringList{"*.qdstrm"}, {"*.nsys-rep", "*.qdrep"}, {"*.sqlite.gz"}, {"*.sqlite", "*.sqlite3"}}) {
            for (const QString& name : QDir(folder).entryList(patterns, QDir::Files))
                byStem[stemOf(name)] = QDir(folder).filePath(name);
        }
        return byStem.values();
    }

    /// A report's own export, where that lies beside it and is no older.
    QString bestFormOf(const QString& path) const override {
        if (!isNsysReport(path))
            return path;
        const QFileInfo report(path);
        const QFileInfo exported(report.dir().filePath(stemOf(path) + ".sqlite"));
        const bool isCurrent =
            report.exists() && exported.size() > 0 && exported.lastModified() >= report.lastModified();
        return isCurrent ? exported.filePath() : path;
    }

    std::unique_ptr<TraceFile> open(const QString& path, const ImportOptions& options,
                                    Progress& progress) const override {
        return std::make_unique<NsysFile>(path, options, progress);
    }
};

} // namespace

const Importer& nsysImporter() {
    static const NsysImporter importer;
    return importer;
}

} // namespace nsx
