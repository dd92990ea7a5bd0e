#pragma once

#include <QByteArray>
#include <QMap>
#include <QString>

namespace nsx::test {

/// `name` in a new, empty folder that is removed when the program ends.
QString scratchPath(const QString& name);
/// The same, with `bytes` written there.
QString scratchFile(const QString& name, const QByteArray& bytes);
/// Writes over `path` as a user would, making its folder if need be.
void putFile(const QString& path, const QByteArray& bytes);
/// A symbolic link. QFile::link would make a shortcut on Windows, which only Qt follows.
void putLink(const QString& target, const QString& link);
/// Every file under `folder`, hidden ones too, by its relative path.
QMap<QString, QByteArray> filesIn(const QString& folder);
/// Empty where there is no such file.
QByteArray readFile(const QString& path);

} // namespace nsx::test
