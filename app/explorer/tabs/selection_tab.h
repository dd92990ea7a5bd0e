#pragma once

#include "app/explorer/session/session.h"
#include "widgets/panels/selection_panel.h"

class QTabWidget;

namespace nsx {

/// Describes the focused run's selection, and comes to the front when there is a new one.
class SelectionTab : public SelectionPanel {
    Q_OBJECT
public:
    /// Adds itself to `tabs`.
    SelectionTab(Session& session, QTabWidget& tabs);

private:
    void refresh();

    Session& m_session;
    QTabWidget& m_tabs;
    Job m_describing;
};

} // namespace nsx
