#include "app/explorer/commands/file_commands.h"

#include "app/explorer/controls/folder_dialog.h"
#include "app/explorer/controls/model_dialog.h"
#include "app/explorer/session/saved_view.h"
#include "core/import/sweep/stored_report.h"
#include "core/output/output.h"
#include "core/report/formats/table_files.h"
#include "core/report/report.h"
#include "core/timeline/chrome_trace.h"

#include <QBuffer>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace nsx {

FileCommands::FileCommands(Session& session, QWidget& window) : m_session(session), m_window(window) {}

bool FileCommands::isView(const QStringList& paths) {
    return paths.size() == 1 && SavedView::isIn(paths.front());
}

void FileCommands::unlessSweep(const QStringList& paths, const std::function<void()>& otherwise) {
    if (std::any_of(paths.begin(), paths.end(), isStoredReport))
        m_session.openSweep(paths);
    else if (paths.size() == 1 && QFileInfo(paths.front()).isDir())
        m_session.openIfSweep(paths.front(), otherwise);
    else
        otherwise();
}

void FileCommands::openPaths(const QStringList& paths) {
    if (!isView(paths))
        return unlessSweep(paths, [this, paths] { m_session.open(paths); });
    try {
        SavedView::load(paths.front()).openIn(m_session);
    } catch (const Error& error) {
        emit m_session.failed(error);
    }
}

void FileCommands::reload() {
    const SavedView view(m_session);
    m_session.showsSweep() ? view.openIn(m_session) : view.openRunsIn(m_session);
}

QString FileCommands::askWhereToSave(const QString& title, const QString& ending) {
    for (QString path = QDir(startFolder()).filePath(m_session.title() + ending);;) {
        // The dialog could only ask about the name as typed, which may still lack its ending.
        path = QFileDialog::getSaveFileName(&m_window, title, path, '*' + ending, nullptr,
                                            QFileDialog::DontConfirmOverwrite);
        if (!path.isEmpty() && !path.endsWith(ending.mid(ending.lastIndexOf('.')), Qt::CaseInsensitive))
            path += ending;
        if (!QFileInfo::exists(path) || mayReplace(title, path))
            return path;
    }
}

bool FileCommands::mayReplace(const QString& title, const QString& path) {
    QMessageBox question(QMessageBox::Warning, title,
                         tr("%1 already exists. Replace it?").arg(printable(QFileInfo(path).fileName())),
                         QMessageBox::NoButton, &m_window);
    question.setTextFormat(Qt::PlainText);
    const QAbstractButton* replace = question.addButton(tr("&Replace"), QMessageBox::AcceptRole);
    question.setDefaultButton(question.addButton(tr("Choose another &name"), QMessageBox::RejectRole));
    question.exec();
    return question.clickedButton() == replace;
}

void FileCommands::save(const QString& path, const std::function<QByteArray()>& make) {
    if (path.isEmpty())
        return;
    // A job of its own, so that a second save does not cancel the first.
    auto* job = new Job(this);
    connect(job, &Job::failed, &m_session, &Session::failed);
    connect(job, &Job::failed, job, &QObject::deleteLater);
    job->start(
        [path, make, inputs = m_session.inputFiles()](Progress&) {
            writeFile(path, make(), inputs);
            return path;
        },
        [this, job](const QString& written) {
            job->deleteLater();
            emit saved(written);
        });
}

void FileCommands::savePage() {
    save(askWhereToSave(tr("Save as one page"), ".html"),
         [explanation = m_session.focused().explanation(),
          comparison = m_session.showsComparison() ? m_session.comparison() : nullptr,
          options = m_session.request().reportOptions] { return onePage(*explanation, comparison.get(), options); });
}

void FileCommands::saveView() {
    const QString path = askWhereToSave(tr("Save the view"), SavedView::kEnding);
    save(path, [bytes = SavedView(m_session).toJson(path)] { return bytes; });
}

void FileCommands::exportChromeTrace() {
    OpenRun& run = m_session.focused();
    const QString path = askWhereToSave(tr("Export the span for Perfetto"), ".trace.json");
    save(path, [timeline = run.timeline(), span = run.selectedSpan().value_or(run.viewport().span()), path] {
        return chromeTrace(*timeline, span, path);
    });
}

void FileCommands::savePicture(const QPixmap& picture) {
    save(askWhereToSave(tr("Save the picture"), ".png"), [image = picture.toImage()] {
        QBuffer png;
        image.save(&png, "PNG");
        return png.data();
    });
}

void FileCommands::saveTable(const Table& table) {
    save(askWhereToSave(tr("Save the table"), ".csv"), [table] { return toCsv(table); });
}

QString FileCommands::startFolder() const {
    const QFileInfo run((m_session.showsSweep() ? m_session.sweep().request() : m_session.request()).paths.value(0));
    return run.isDir() ? run.absoluteFilePath() : run.exists() ? run.absolutePath() : QString();
}

QStringList FileCommands::askForRun(const QString& title, const QString& folder) {
    QStringList patterns;
    for (Format* format : formats())
        patterns += format().filePatterns();
    const QString traces = tr("Traces and views") + " (" + patterns.join(' ') + ')';
    return QFileDialog::getOpenFileNames(&m_window, title, folder, traces + ";;" + tr("All files") + " (*)");
}

void FileCommands::openSpan(bool isOfBaseline) {
    Request request = m_session.lastRequest();
    for (QString text = "0s:10s";;) {
        bool isAccepted = false;
        text = QInputDialog::getText(&m_window, tr("Load a span"),
                                     tr("From and to, on the trace's clock, such as 1.5s:2s"), QLineEdit::Normal, text,
                                     &isAccepted);
        const WindowChoice choice = WindowChoice::parse(text).value_or(WindowChoice());
        if (!isAccepted)
            return;
        if (choice.mode != WindowChoice::Range)
            continue;
        if (isOfBaseline)
            request.baselineChoice = choice;
        else
            request.window = choice.ofClass(request.window.kind);
        return m_session.open(request);
    }
}

QString FileCommands::askForFolder(const QString& title) {
    return QFileDialog::getExistingDirectory(&m_window, title, startFolder());
}

void FileCommands::openFolder() {
    if (const QString folder = askForFolder(tr("Open a capture folder")); !folder.isEmpty())
        openPaths({folder});
}

void FileCommands::openSweep() {
    if (const QString folder = askForFolder(tr("Open a folder of runs")); !folder.isEmpty())
        m_session.openSweep({folder});
}

void FileCommands::openFrom(const QString& folder) {
    if (const QStringList paths = askForRun(tr("Open a run"), folder); !paths.isEmpty())
        openPaths(paths);
}

void FileCommands::compareWith() {
    if (const QStringList paths = askForRun(tr("Compare with another run"), startFolder()); !paths.isEmpty())
        m_session.compareWith(paths);
}

QString FileCommands::askForJson(const QString& title) {
    return QFileDialog::getOpenFileName(&m_window, title, startFolder(), "JSON (*.json);;" + tr("All files") + " (*)");
}

void FileCommands::loadPhaseMap() {
    if (const QString path = askForJson(tr("Load a phase map")); !path.isEmpty())
        m_session.loadPhaseMap(path);
}

void FileCommands::loadCategories() {
    RunOptions options = m_session.request().runOptions;
    options.categoriesFile = askForJson(tr("Load kernel categories"));
    if (!options.categoriesFile.isEmpty())
        reopenWith(options);
}

void FileCommands::askForModel() {
    const Request request = m_session.request();
    ModelDialog dialog(request.runOptions.model, startFolder(), &m_window);
    if (dialog.exec() != QDialog::Accepted)
        return;
    ModelOptions options = dialog.options();
    if (const std::optional<Model>& model = m_session.focused().explanation()->analysis.model)
        options.kind = model->kind;
    setModel(options);
}

void FileCommands::setModel(const ModelOptions& model) {
    RunOptions options = m_session.request().runOptions;
    options.model = model;
    reopenWith(options);
}

void FileCommands::reopenWith(const RunOptions& options) {
    SavedView view(m_session);
    view.setRunOptions(options);
    view.openRunsIn(m_session);
}

void FileCommands::exportReport() {
    // Not beside the trace, where the report would count as one more run of a sweep.
    FolderDialog dialog(tr("Export the report to a folder"), QDir::home().filePath(m_session.title() + "_report"),
                        &m_window);
    if (dialog.exec() == QDialog::Accepted)
        m_session.exportReport(dialog.folder());
}

} // namespace nsx
