#pragma once

#include "app/explorer/session/session.h"

#include <QTabWidget>

namespace nsx {

/// The bottom dock's tabs about the focused run.
class RunTabs : public QTabWidget {
    Q_OBJECT
public:
    explicit RunTabs(Session& session);

private:
    void addHotspots();
    void addSteps();
    void addCommunication();
    void addRanges();
    void addCalls();
    void addMemory();
    void addRun();

    Session& m_session;
};

} // namespace nsx
