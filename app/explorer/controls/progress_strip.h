#pragma once

#include "app/explorer/session/session.h"

#include <QTimer>
#include <QWidget>

namespace nsx {

/// The session's progress and a way to cancel. It is hidden while nothing is going on.
class ProgressStrip : public QWidget {
    Q_OBJECT
public:
    explicit ProgressStrip(Session& session);

private:
    QTimer m_poll;
};

} // namespace nsx
