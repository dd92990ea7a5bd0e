#pragma once

#include "app/explorer/session.h"
#include "widgets/panels/table_panel.h"

namespace nsx {

/// A table panel that computes its table in the background, and only while it is in view.
class TableTab : public TablePanel {
    Q_OBJECT
public:
    /// What a table may be made from. It is a copy, as the session can move on meanwhile.
    struct Source {
        ExplanationPtr explanation;
        std::optional<Index> rank;
        ReportOptions options;

        const Analysis& analysis() const { return explanation->analysis; }
    };
    struct View {
        QString title;
        std::function<Table(const Source&)> make;
        bool isByRank = false;
    };

    TableTab(Session& session, std::vector<View> views);

private:
    void invalidate();
    void refresh();

    Session& m_session;
    std::vector<View> m_views;
    bool m_isStale = true;
    Job m_job;
};

} // namespace nsx
