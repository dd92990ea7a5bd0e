#pragma once

#include "app/explorer/session.h"

class QWidget;

namespace nsx {

/// The commands that begin by asking for a file or a folder.
class FileCommands : public QObject {
    Q_OBJECT
public:
    FileCommands(Session& session, QWidget& window) : m_session(session), m_window(window) {}

    void open();
    void exportReport();

private:
    QStringList askForRun(const QString& title);
    /// Where the open run lies.
    QString startFolder() const;

    Session& m_session;
    QWidget& m_window;
};

} // namespace nsx
