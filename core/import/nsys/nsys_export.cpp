#include "core/import/nsys/nsys_export.h"

#include "core/base/files/input_file.h"
#include "core/base/files/temporary.h"
#include "core/base/text.h"
#include "core/import/nsys/file_probe.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>

namespace nsx {
namespace {

struct NsysResult {
    bool hasSucceeded;
    QString output;
};

NsysResult runNsys(const QString& nsys, const QStringList& arguments, Progress& progress) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardInputFile(QProcess::nullDevice());
    process.start(nsys, arguments);
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning) {
        if (progress.isCancelled()) {
            process.kill();
            process.waitForFinished();
        }
    }
    progress.throwIfCancelled();
    return {process.error() != QProcess::FailedToStart && process.exitStatus() == QProcess::NormalExit &&
                process.exitCode() == 0,
            QString::fromLocal8Bit(process.readAll())};
}

/// Named by the report's path, size and time, so that a changed report is exported again.
QString cachePathOf(const QFileInfo& report) {
    const QString identity = report.canonicalFilePath() + '\n' + QString::number(report.size()) + '\n' +
                             QString::number(report.lastModified().toMSecsSinceEpoch());
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/nsys-llm-explorer/" +
           QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Sha256).toHex().left(24) + ".sqlite";
}

} // namespace

QString exportReport(const QString& report, Progress& progress) {
    const QFileInfo source(report);
    requireOrdinaryFile(report, report);
    QString cached = cachePathOf(source);
    if (QFileInfo::exists(cached))
        return cached;
    const Message remedy =
        Message::tr("Export it on the cluster, and copy the result:\n%1").with(exportCommand(report));
    const QString nsys = QStandardPaths::findExecutable("nsys");
    if (nsys.isEmpty())
        throw Error(report, Message::tr("An .nsys-rep must be exported first, and `nsys` is not on the PATH."), remedy);

    progress.begin(Progress::Stage::Exporting);
    const QString folder = QFileInfo(cached).path();
    QDir().mkpath(folder);
    // Exports hold the captured environment.
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const ScratchFolder scratch(folder, "exporting-");
    if (!scratch.failure().isEmpty())
        throw Error(folder, Message::tr("The cache folder cannot be written: %1.").with(scratch.failure()), remedy);
    QStringList arguments = {"export", "--type=sqlite", "--output=" + scratch.filePath("trace.sqlite")};
    if (runNsys(nsys, {"export", "--help"}, progress).output.contains("--include-json"))
        arguments << "--include-json=true";
    // An export that fails half-way is a sound database with some of the events, so only the exit status tells.
    const NsysResult result = runNsys(nsys, arguments << source.absoluteFilePath(), progress);
    if (!result.hasSucceeded ||
        !(QFile::rename(scratch.filePath("trace.sqlite"), cached) || QFileInfo::exists(cached))) {
        throw Error(report,
                    Message::tr("`nsys export` failed: %1")
                        .with(elided(result.output.trimmed().section('\n', -2).simplified(), 300)),
                    Message::tr("This nsys may be older than the report. %1").with(remedy));
    }
    return cached;
}

} // namespace nsx
