#include "app/explorer/session/preferences.h"

#include <QFileInfo>
#include <QMainWindow>
#include <QSettings>

namespace nsx::preferences {
namespace {

constexpr int kSettingsVersion = 1;
constexpr qsizetype kMostRecentRuns = 8;
constexpr std::array<const char*, 3> kThemeNames = {"system", "light", "dark"};

void store(const char* key, const QVariant& value) {
    QSettings settings;
    settings.setValue("format_version", kSettingsVersion);
    settings.setValue(key, value);
}

} // namespace

QList<QStringList> recentRuns() {
    QList<QStringList> runs;
    for (const QString& run : QSettings().value("recent_runs").toStringList())
        runs << run.split('\n');
    return runs;
}

void rememberRun(const QStringList& paths) {
    QStringList absolute;
    for (const QString& path : paths)
        absolute << QFileInfo(path).absoluteFilePath();
    QStringList runs = QSettings().value("recent_runs").toStringList();
    runs.prepend(absolute.join('\n'));
    runs.removeDuplicates();
    store("recent_runs", runs.mid(0, kMostRecentRuns));
}

theme::Mode themeMode() {
    const QString name = QSettings().value("theme").toString();
    const auto index = size_t(std::find(kThemeNames.begin(), kThemeNames.end(), name) - kThemeNames.begin());
    return index == kThemeNames.size() ? theme::Mode::System : theme::Mode(index);
}

void setThemeMode(theme::Mode mode) {
    store("theme", kThemeNames[size_t(mode)]);
}

QString language() {
    return QSettings().value("language").toString();
}

void setLanguage(const QString& name) {
    store("language", name);
}

void saveLayout(const QWidget& window, const QMainWindow& docks) {
    store("layout/geometry", window.saveGeometry());
    store("layout/docks", docks.saveState());
}

bool restoreLayout(QWidget& window, QMainWindow& docks) {
    const QSettings settings;
    docks.restoreState(settings.value("layout/docks").toByteArray());
    return window.restoreGeometry(settings.value("layout/geometry").toByteArray());
}

void forgetLayout() {
    QSettings().remove("layout");
}

} // namespace nsx::preferences
