#pragma once

#include <QByteArray>
#include <QString>

namespace nsx::test {

/// `name` in a new, empty folder that is removed when the program ends.
QString scratchPath(const QString& name);
/// The same, with `bytes` written there.
QString scratchFile(const QString& name, const QByteArray& bytes);
/// Empty where there is no such file.
QByteArray readFile(const QString& path);

} // namespace nsx::test
