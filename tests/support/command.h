#pragma once

#include <QStringList>

namespace nsx::test {

struct CommandResult {
    int exitCode = 0;
    QString out;
    QString err;
};

/// The built nsys-llm-explain, for a test that starts it in a way of its own.
QString commandPath();

/// Runs the built nsys-llm-explain, with a fixed report date. A crash or a hang ends the test program.
CommandResult runCommand(const QStringList& arguments, const QString& workingFolder = {});

} // namespace nsx::test
