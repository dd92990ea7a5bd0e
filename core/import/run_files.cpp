#include "core/import/run_files.h"

#include "core/base/text.h"
#include "core/import/importer.h"
#include "core/import/side_files/side_files.h"

#include <QDir>

namespace nsx {

QStringList tracesIn(const QString& folder) {
    QStringList traces;
    for (Format* format : formats())
        traces = traces.isEmpty() ? format().tracesIn(folder) : traces;
    // rank2 before rank10, in any locale.
    std::stable_sort(traces.begin(), traces.end(),
                     [](const QString& a, const QString& b) { return a.size() < b.size(); });
    return traces;
}

QString titleOf(const QStringList& paths) {
    const QFileInfo first(paths.front());
    if (first.isDir())
        return QDir(QDir::cleanPath(first.absoluteFilePath())).dirName();
    const QString stem = importerFor(paths.front()).stemOf(paths.front());
    return paths.size() > 1 || stem.isEmpty() || stem == "trace" || stem == "nsys" ? first.absoluteDir().dirName()
                                                                                   : stem;
}

RunFiles findRunFiles(const QStringList& paths) {
    RunFiles files = {.title = printable(titleOf(paths))};
    for (const QString& path : paths) {
        const QFileInfo info(path);
        const bool isFolder = info.isDir() || info.fileName() == "nvidia_smi.csv";
        const QString folder = info.isDir() ? path : info.path();
        const bool hasSideFiles = hasSideFilesIn(folder);
        const QStringList inFolder = isFolder || hasSideFiles ? tracesIn(folder) : QStringList();
        if (isFolder && inFolder.isEmpty() && !hasSideFiles)
            throw Error(
                path,
                Message::tr(
                    "The folder holds no export, no .nsys-rep, no trace of PyTorch's profiler and no nvidia_smi.csv."),
                Message::tr(
                    "Choose the folder of one capture, or the file itself. A folder of runs is a sweep: see --sweep."),
                Error::ChooseFile);
        files.traces += isFolder ? inFolder : QStringList(importerFor(path).bestFormOf(path));
        if (isFolder && inFolder.size() > 1)
            files.guessedFrom = folder;
        // Beside several captures, side files cannot be told to belong to one of them.
        if (hasSideFiles && files.sideFolder.isEmpty() && (isFolder || inFolder.size() <= paths.size()))
            files.sideFolder = folder;
        if (const QDir dir(folder); files.modelConfig.isEmpty() && (isFolder || files.sideFolder == folder))
            files.modelConfig = dir.exists("config.json") ? dir.filePath("config.json") : QString();
    }
    return files;
}

Error severalRunsIn(const RunFiles& files) {
    return {files.guessedFrom,
            Message::tr("The folder's traces were not captured at the same time, so they are not one run."),
            Message::tr("List them all with --sweep, compare two with --baseline, or name the one to open:\n%1")
                .with(files.traces.join('\n')),
            Error::OpenSweep};
}

Error severalRunsIn(const QString& folder, const std::vector<QStringList>& runs) {
    QStringList lines;
    for (QStringList paths : runs) {
        paths.sort();
        std::transform(paths.begin(), paths.end(), paths.begin(), shellWord);
        lines << paths.join(' ');
    }
    return {folder,
            Message::tr("The folder holds %1 runs or profiling cycles, so its traces are not one run.")
                .with(QString::number(runs.size())),
            Message::tr("List them all with --sweep, or name the files of one line:\n%1").with(lines.join('\n')),
            Error::OpenSweep};
}

} // namespace nsx
