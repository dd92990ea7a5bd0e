#pragma once

#include <QLockFile>
#include <QString>

#include <mutex>
#include <optional>

// Files and folders of ours that must not outlive the program, however it ends.

namespace nsx {

/// From now on, Ctrl+C and a signal to stop remove every TemporaryPath before they end the program.
void removeTemporariesOnSignal();

/// While it is held, such a signal waits.
[[nodiscard]] std::unique_lock<std::recursive_mutex> holdSignals();

/// Removes a file, or a folder with all in it, when it goes. Hold signals from making the file until this exists.
class TemporaryPath {
public:
    explicit TemporaryPath(QString path);
    ~TemporaryPath();
    Q_DISABLE_COPY_MOVE(TemporaryPath)

    const QString& path() const { return m_path; }

private:
    QString m_path;
};

/// A new folder that only the user may read. Making one removes those of the same prefix whose programs were killed
/// outright, as for lack of memory.
class ScratchFolder {
public:
    ScratchFolder(const QString& parent, const QString& prefix);

    /// Empty where the folder was made, and else the system's cause.
    const QString& failure() const { return m_failure; }
    QString filePath(const QString& name) const { return m_path + '/' + name; }

private:
    QString m_path;
    QString m_failure;
    std::optional<TemporaryPath> m_remover;
    std::optional<QLockFile> m_inUse;
};

} // namespace nsx
