#pragma once

#include "tests/support/fixtures.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

namespace nsx::test {

/// One for each release, named after its commit.
inline QStringList releaseFolders() {
    QStringList folders;
    for (const QFileInfo& folder : QDir(sourcePath("released")).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        folders << folder.filePath();
    if (folders.isEmpty())
        qFatal("tests/released holds no release.");
    return folders;
}

/// The lines of that list, over all releases.
inline QStringList releasedLines(const QString& list) {
    QStringList lines;
    for (const QString& folder : releaseFolders())
        lines += QString::fromUtf8(readFile(folder + '/' + list)).split('\n', Qt::SkipEmptyParts);
    if (lines.isEmpty())
        qFatal("No release has %s.", qPrintable(list));
    return lines;
}

inline void requireOptions(const QString& program, const QString& help) {
    const QStringList words = help.split(QRegularExpression(R"([^\w-]+)"));
    for (const QString& option : releasedLines(program + ".options.txt"))
        QVERIFY2(words.contains(option), qPrintable(option));
}

} // namespace nsx::test
