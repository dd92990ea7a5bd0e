#include "app/explorer/session/file_watcher.h"

#include <QFileInfo>

namespace nsx {

FileWatcher::FileWatcher(Session& session) {
    connect(&m_poll, &QTimer::timeout, this, &FileWatcher::check);
    connect(&session, &Session::opened, this, [this, &session] {
        QStringList paths;
        for (const OpenRun* run : {&session.run(), &session.baseline()}) {
            for (size_t i = 0; run->isOpen() && i < run->run().trace.files.size(); ++i)
                paths << run->run().trace.files[i].path;
        }
        m_known = m_lastSeen = stampsOf(paths);
        m_poll.start(1000);
    });
}

FileWatcher::Stamps FileWatcher::stampsOf(const QStringList& paths) {
    Stamps stamps;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        stamps[path] = {file.size(), file.lastModified()};
    }
    return stamps;
}

void FileWatcher::check() {
    const Stamps now = stampsOf(m_known.keys());
    if (std::exchange(m_lastSeen, now) != now)
        return;
    for (auto file = now.begin(); file != now.end(); ++file) {
        if (file->first > 0 && std::exchange(m_known[file.key()], *file) != *file)
            emit changed(file.key());
    }
}

} // namespace nsx
