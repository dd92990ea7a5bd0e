#pragma once

#include "core/base/progress.h"

namespace nsx {

/// The export of an .nsys-rep, made by the `nsys` on the PATH and kept in the user's cache folder. Throws an Error that
/// gives the command to run elsewhere where there is no `nsys`, or it fails.
QString exportReport(const QString& report, Progress& progress);

} // namespace nsx
