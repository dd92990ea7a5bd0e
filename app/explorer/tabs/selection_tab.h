#pragma once

#include "app/explorer/session/session.h"
#include "widgets/panels/selection_panel.h"

namespace nsx {

/// Describes the focused run's selection.
class SelectionTab : public SelectionPanel {
    Q_OBJECT
public:
    explicit SelectionTab(Session& session);

private:
    void refresh();

    Session& m_session;
    Job m_describing;
};

} // namespace nsx
