#pragma once

#include "app/explorer/session.h"

#include <QTabWidget>

namespace nsx {

class SelectionPanel;

/// The bottom dock's tabs about the focused run.
class RunTabs : public QTabWidget {
    Q_OBJECT
public:
    explicit RunTabs(Session& session);

private:
    void addHotspots();
    void addSteps();
    void addCommunication();
    void showSelection();

    Session& m_session;
    SelectionPanel* m_selection;
    Job m_describing;
};

} // namespace nsx
