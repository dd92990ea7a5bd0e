#pragma once

#include "widgets/base/theme.h"

#include <QStringList>

class QMainWindow;

// What is remembered between starts, in QSettings.

namespace nsx::preferences {

/// The paths of each, absolute, and the latest first.
QList<QStringList> recentRuns();
void rememberRun(const QStringList& paths);

theme::Mode themeMode();
void setThemeMode(theme::Mode mode);

/// Empty for the system's.
QString language();
void setLanguage(const QString& name);

void saveLayout(const QWidget& window, const QMainWindow& docks);
/// False where none was saved.
bool restoreLayout(QWidget& window, QMainWindow& docks);
void forgetLayout();

} // namespace nsx::preferences
