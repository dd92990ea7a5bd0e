#include "core/import/run_files.h"

#include "core/base/text.h"
#include "core/import/side_files/side_files.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

namespace nsx {
namespace {

QString stemOf(const QString& path) {
    static const QRegularExpression ending(R"((\.(sqlite3?|db|nsys-rep|qdrep|qdstrm))?(\.gz)?\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    return QFileInfo(path).fileName().remove(ending);
}

/// One file a capture: its export where it has one, else its report, else what nsys left unconverted.
QStringList tracesIn(const QString& folder) {
    QMap<QString, QString> byStem;
    for (const QStringList& patterns :
         {QStringList{"*.qdstrm"}, {"*.nsys-rep", "*.qdrep"}, {"*.sqlite.gz"}, {"*.sqlite", "*.sqlite3"}}) {
        for (const QString& name : QDir(folder).entryList(patterns, QDir::Files))
            byStem[stemOf(name)] = QDir(folder).filePath(name);
    }
    // rank2 before rank10, in any locale.
    QStringList traces = byStem.values();
    std::stable_sort(traces.begin(), traces.end(),
                     [](const QString& a, const QString& b) { return a.size() < b.size(); });
    return traces;
}

/// A report's own export, where that lies beside it and is no older.
QString preferExport(const QString& path) {
    const QFileInfo report(path);
    const QFileInfo exported(report.dir().filePath(stemOf(path) + ".sqlite"));
    return isNsysReport(path) && report.exists() && exported.size() > 0 &&
                   exported.lastModified() >= report.lastModified()
               ? exported.filePath()
               : path;
}

QString titleOf(const QStringList& paths) {
    const QFileInfo first(paths.front());
    if (first.isDir())
        return QDir(QDir::cleanPath(first.absoluteFilePath())).dirName();
    const QString stem = stemOf(paths.front());
    return paths.size() > 1 || stem.isEmpty() || stem == "trace" || stem == "nsys" ? first.absoluteDir().dirName()
                                                                                   : stem;
}

} // namespace

bool isNsysReport(const QString& path) {
    return path.endsWith(".nsys-rep", Qt::CaseInsensitive) || path.endsWith(".qdrep", Qt::CaseInsensitive);
}

RunFiles findRunFiles(const QStringList& paths) {
    RunFiles files = {.title = printable(titleOf(paths))};
    for (const QString& path : paths) {
        const QFileInfo info(path);
        const bool isFolder = info.isDir() || info.fileName() == "nvidia_smi.csv";
        const QString folder = info.isDir() ? path : info.path();
        const bool hasSideFiles = SideFiles::areIn(folder);
        const QStringList inFolder = isFolder || hasSideFiles ? tracesIn(folder) : QStringList();
        if (isFolder && inFolder.isEmpty() && !hasSideFiles)
            throw Error(path, Message::tr("The folder holds no export, no .nsys-rep and no nvidia_smi.csv."),
                        Message::tr("Choose the folder of one capture, or the file itself."), Error::ChooseFile);
        files.traces += isFolder ? inFolder : QStringList(preferExport(path));
        if (isFolder && inFolder.size() > 1)
            files.guessedFrom = folder;
        // Beside several captures, side files cannot be told to belong to one of them.
        if (hasSideFiles && files.sideFolder.isEmpty() && (isFolder || inFolder.size() <= paths.size()))
            files.sideFolder = folder;
    }
    return files;
}

Error severalRunsIn(const RunFiles& files) {
    return {files.guessedFrom,
            Message::tr("The folder's traces were not captured at the same time, so they are not one run."),
            Message::tr("Name the one to open:\n%1").with(files.traces.join('\n')), Error::ChooseFile};
}

} // namespace nsx
