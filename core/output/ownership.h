#pragma once

#include "core/output/output.h"

#include <QDir>
#include <QHash>

namespace nsx {

/// Tells the files that we wrote into a folder from the user's, which include ours once they are edited. In doubt a
/// file is the user's: that costs a line, and the other mistake a file.
class Ownership {
public:
    Ownership(const QString& folder, const QString& kind);

    /// Whether what now lies at `file`'s path may be replaced by it, or removed. Safe from any thread.
    bool isOurs(const OutputFile& file) const;

    /// The lists of checksums, as `sha256sum` writes them, by which the next run knows `files`.
    OutputFiles recordsOf(const OutputFiles& files) const;

private:
    QString pathOf(const QString& name) const { return QDir(m_folder).filePath(name); }

    QString m_folder;
    QString m_record;
    QString m_pageRecord; ///< A record of their own, so that every other file is the same with and without the pages.
    QHash<QString, QByteArray> m_checksums; ///< Empty where the folder has no record.
};

} // namespace nsx
