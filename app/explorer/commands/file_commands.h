#pragma once

#include "app/explorer/session/session.h"
#include "core/tables/table.h"

class QPixmap;
class QWidget;

namespace nsx {

/// The commands that read or write a file, most of which begin by asking for it.
class FileCommands : public QObject {
    Q_OBJECT
public:
    FileCommands(Session& session, QWidget& window);

    /// A run, a sweep or a saved view.
    void openPaths(const QStringList& paths);
    /// Opens a folder of runs, or any report, as a sweep. For other paths it calls `otherwise`.
    void unlessSweep(const QStringList& paths, const std::function<void()>& otherwise);
    static bool isView(const QStringList& paths);

    void open() { openFrom(startFolder()); }
    void openFrom(const QString& folder);
    void openFolder();
    void openSweep();
    /// Tries the last request again, with a span that the user gives for the run or for its baseline.
    void openSpan(bool isOfBaseline);
    void compareWith();
    /// Keeps the zoom, the lanes and the marks.
    void reload();
    void loadPhaseMap();
    void loadCategories();
    void askForModel();
    /// Loads the open run again, at the same view.
    void reopenWith(const RunOptions& options);
    void setModel(const ModelOptions& model);
    static bool isModelConfig(const QStringList& paths) {
        return paths.size() == 1 && paths.front().endsWith("config.json");
    }
    void exportReport();
    /// The comparison's, where one is shown.
    void savePage();
    void saveView();
    /// The selected span, or else what the timeline shows.
    void exportChromeTrace();
    void savePicture(const QPixmap& picture);
    void saveTable(const Table& table);

signals:
    void saved(const QString& path);

private:
    QStringList askForRun(const QString& title, const QString& folder);
    QString askForFolder(const QString& title);
    QString askForJson(const QString& title);
    /// Empty where the user cancels.
    QString askWhereToSave(const QString& title, const QString& ending);
    bool mayReplace(const QString& title, const QString& path);
    /// Makes the bytes, and writes them, in the background.
    void save(const QString& path, const std::function<QByteArray()>& make);
    /// Where what is shown lies.
    QString startFolder() const;

    Session& m_session;
    QWidget& m_window;
};

} // namespace nsx
