#include "core/base/files/temporary.h"

#include "core/base/platform.h"

#include <QDir>
#include <QTemporaryDir>

#include <set>

namespace nsx {
namespace {

constexpr const char* kLockName = "in-use.lock";

struct Registry {
    std::recursive_mutex mutex;
    std::set<const TemporaryPath*> paths;
};

/// Never destroyed: a signal, or the last owner of a run, may come while the program exits.
Registry& registry() {
    static auto* const instance = new Registry;
    return *instance;
}

void removePath(const QString& path) {
    if (!QFileInfo(path).isDir())
        QFile::remove(path);
    // After a signal the workers still run, and one may add a file meanwhile.
    else if (!QDir(path).removeRecursively())
        QDir(path).removeRecursively();
}

void removeAbandoned(const QFileInfo& own, const QString& prefix) {
    for (const QFileInfo& other : own.dir().entryInfoList({prefix + "??????"}, QDir::Dirs | QDir::NoSymLinks)) {
        const QString lockPath = other.filePath() + '/' + kLockName;
        if (other.ownerId() != own.ownerId() || !QFileInfo::exists(lockPath))
            continue;
        QLockFile lock(lockPath);
        // Age proves nothing: a window may be open for weeks.
        lock.setStaleLockTime(0);
        if (lock.tryLock()) {
            lock.unlock();
            removePath(other.filePath());
        }
    }
}

} // namespace

void removeTemporariesOnSignal() {
    platform::beforeTermination([] {
        // Never unlocked, so that nothing new is made before the end.
        registry().mutex.lock();
        for (const TemporaryPath* temporary : registry().paths)
            removePath(temporary->path());
    });
}

std::unique_lock<std::recursive_mutex> holdSignals() {
    return std::unique_lock(registry().mutex);
}

TemporaryPath::TemporaryPath(QString path) : m_path(std::move(path)) {
    const auto held = holdSignals();
    registry().paths.insert(this);
}

TemporaryPath::~TemporaryPath() {
    const auto held = holdSignals();
    removePath(m_path);
    registry().paths.erase(this);
}

ScratchFolder::ScratchFolder(const QString& parent, const QString& prefix) {
    const auto held = holdSignals();
    QTemporaryDir folder(QDir(parent).absoluteFilePath(prefix + "XXXXXX"));
    if (!folder.isValid()) {
        m_failure = folder.errorString();
        return;
    }
    folder.setAutoRemove(false);
    m_path = folder.path();
    m_remover.emplace(m_path);
    removeAbandoned(QFileInfo(m_path), prefix);
    m_inUse.emplace(filePath(kLockName)).tryLock();
}

} // namespace nsx
