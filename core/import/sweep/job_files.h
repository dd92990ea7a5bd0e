#pragma once

#include "core/base/progress.h"

#include <QStringList>

namespace nsx {

/// What speaks for a folder's traces being the ranks of one job, before they are looked at.
enum class Presumption {
    SeveralRuns, ///< The user calls it a sweep, so a job's files must be named alike, and as ranks.
    OneJob,      ///< Only a setting in their names holds them apart.
    OneCapture,  ///< Side files speak for them too.
};

/// Sorts traces of one folder and format into runs, in the order of each run's first file. Files are one run where
/// their names allow it and their kernels overlap in time, unless one is a copy of the other. Only files whose names
/// allow it are read, one at a time. May throw Cancelled.
std::vector<QStringList> sortIntoJobs(const QStringList& traces, Presumption presumption, Progress& progress);

/// Whether their names alone make them one job's. It reads no file to its end.
bool areNamedAsOneJob(const QStringList& traces, Presumption presumption);

} // namespace nsx
