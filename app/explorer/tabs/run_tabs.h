#pragma once

#include "app/explorer/session/session.h"

#include <QTabWidget>

namespace nsx {

class TableTab;

/// The bottom dock's tabs about the focused run.
class RunTabs : public QTabWidget {
    Q_OBJECT
public:
    explicit RunTabs(Session& session);

private:
    /// The tab with that English title, which is added at the end if it is not there yet.
    TableTab* tableTab(const char* title);
    void addActivityChart(TableTab* tab);
    void addLatenessChart(TableTab* tab);
    void addLatencyChart(TableTab* tab);
    void addSampleCharts(TableTab* tab);

    Session& m_session;
    std::map<std::string_view, TableTab*> m_tableTabs;
};

} // namespace nsx
