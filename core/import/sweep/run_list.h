#pragma once

#include "core/base/progress.h"

#include <QStringList>

#include <vector>

namespace nsx {

/// One run of a sweep, before it is read.
struct ListedRun {
    QString name;          ///< Unique in the sweep.
    QString folder;        ///< The same, fit to be a folder's name on any system.
    QStringList paths;     ///< What opens it.
    bool isReport = false; ///< An earlier report.json stands in for its trace.

    bool operator==(const ListedRun&) const = default;
};

/// The runs that `paths` stand for, in their order, and within a folder with numbers in order. A path that holds no run
/// is listed all the same, so that reading it says why. Throws an Error for too many runs, or Cancelled.
std::vector<ListedRun> listRuns(const QStringList& paths, Progress& progress);

/// For a folder that may as well be one job's: whether only a sweep can show what it holds. It throws likewise.
bool isFolderOfRuns(const QString& folder, Progress& progress);

} // namespace nsx
