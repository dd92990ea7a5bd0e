#pragma once

#include "app/explorer/session/session.h"

#include <QToolButton>

namespace nsx {

/// Says what is being analysed, and opens the menu that changes it.
class WindowChip : public QToolButton {
    Q_OBJECT
public:
    WindowChip(Session& session, QMenu* menu);

private:
    static QString describe(const Analysis& analysis);
};

} // namespace nsx
