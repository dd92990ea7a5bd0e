#include "tests/support/command.h"

#include <QProcess>

namespace nsx::test {

QString commandPath() {
    return NSX_COMMAND;
}

CommandResult runCommand(const QStringList& arguments, const QString& workingFolder) {
    constexpr int kPatienceMs = 120'000;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("SOURCE_DATE_EPOCH", "0");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(workingFolder);
    // As text, so that Windows' line ends read like the others'.
    process.start(commandPath(), arguments, QIODevice::ReadWrite | QIODevice::Text);
    if (!process.waitForFinished(kPatienceMs) || process.exitStatus() != QProcess::NormalExit)
        qFatal("nsys-llm-explain %s: %s", qPrintable(arguments.join(' ')), qPrintable(process.errorString()));
    return {process.exitCode(), QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace nsx::test
