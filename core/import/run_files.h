#pragma once

#include "core/base/progress.h"

#include <QStringList>

namespace nsx {

/// The files behind what the user named as a run.
struct RunFiles {
    QStringList traces;
    QString sideFolder;  ///< Empty where no side files belong to them.
    QString modelConfig; ///< The folder's config.json, or empty.
    /// The folder in which several traces were found together, and which may prove to hold more than one run.
    QString guessedFrom;
    QString title;
};

/// Those of the first format that has any there, since a run's files are of one format.
QStringList tracesIn(const QString& folder);
/// The file's name without its ending, or the folder's where that says more.
QString titleOf(const QStringList& paths);

/// Throws an Error for a folder that holds nothing to open.
RunFiles findRunFiles(const QStringList& paths);

/// The error for a folder whose traces were not captured at the same time.
Error severalRunsIn(const RunFiles& files);
/// The same where it is known which files belong together.
Error severalRunsIn(const QString& folder, const std::vector<QStringList>& runs);

} // namespace nsx
