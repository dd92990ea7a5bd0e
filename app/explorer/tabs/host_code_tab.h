#pragma once

#include "app/explorer/tabs/table_tab.h"

class QComboBox;

namespace nsx {

class FlameGraphView;

/// The host's stacks as a flame graph or as a tree, for the selected span or else the analysis window.
class HostCodeTab : public TableTab {
    Q_OBJECT

public:
    explicit HostCodeTab(Session& session);

protected:
    void complete(Subject& subject) override;

private:
    void showTree(CallTree tree);

    Session& m_session;
    QComboBox* m_time;
    QComboBox* m_language;
    FlameGraphView* m_flames;
    std::optional<Span> m_span;
};

} // namespace nsx
