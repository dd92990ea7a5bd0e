#include "app/explorer/file_commands.h"

#include <QFileDialog>

namespace nsx {

QString FileCommands::startFolder() const {
    const QFileInfo run(m_session.request().paths.value(0));
    return run.isDir() ? run.absoluteFilePath() : run.exists() ? run.absolutePath() : QString();
}

QStringList FileCommands::askForRun(const QString& title) {
    return QFileDialog::getOpenFileNames(&m_window, title, startFolder(),
                                         tr("Nsight Systems traces") + " (*.sqlite *.sqlite3 *.db *.gz *.nsys-rep);;" +
                                             tr("All files") + " (*)");
}

void FileCommands::open() {
    if (const QStringList paths = askForRun(tr("Open a run")); !paths.isEmpty())
        m_session.open(paths);
}

void FileCommands::exportReport() {
    const QString folder =
        QFileDialog::getExistingDirectory(&m_window, tr("Export the report to a folder"), startFolder());
    if (!folder.isEmpty())
        m_session.exportReport(folder);
}

} // namespace nsx
