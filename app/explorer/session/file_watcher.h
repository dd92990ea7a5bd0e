#pragma once

#include "app/explorer/session/session.h"

#include <QDateTime>
#include <QTimer>

namespace nsx {

/// Tells when a file of an open run has changed on disk, and has then stayed the same for a moment. It polls, since the
/// system's notifications miss network folders and files that are replaced.
class FileWatcher : public QObject {
    Q_OBJECT
public:
    explicit FileWatcher(Session& session);

signals:
    void changed(const QString& path);

private:
    using Stamps = QMap<QString, std::pair<qint64, QDateTime>>;
    static Stamps stampsOf(const QStringList& paths);
    void check();

    Stamps m_known;
    Stamps m_lastSeen;
    QTimer m_poll;
};

} // namespace nsx
