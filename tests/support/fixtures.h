#pragma once

#include "core/load/load.h"
#include "tests/support/files.h"

namespace nsx::test {

/// The path of a bundled capture or sample, such as "tp1_eager". The ending .sqlite may be left out.
QString fixture(const QString& name);
/// The names of all the bundled traces.
QStringList allFixtures();
/// A new folder with a link to each of these fixtures, under its file's name.
QString folderOfFixtures(const QStringList& names);
/// A path under tests/ in the sources.
QString sourcePath(const QString& relative);
/// The path of a temporary copy of a fixture, changed by SQL statements.
QString editedCopy(const QString& name, const QStringList& statements);

RunPtr openPath(const QString& path, const RunOptions& options = {});
RunPtr openFixture(const QString& name, const RunOptions& options = {});

/// The message of the Error that `work` throws; empty if it throws none.
template <typename Work>
QString errorOf(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

} // namespace nsx::test
