#pragma once

#include "app/explorer/tabs/session_tabs.h"

#include <set>

namespace nsx {

/// The bottom dock's tabs about the focused run.
class RunTabs : public SessionTabs {
    Q_OBJECT
public:
    explicit RunTabs(Session& session);

private:
    /// Of the catalog's tables for the tab with that English title.
    TableTab* addTableTab(const char* title, int question, const QString& tip);
    void addActivityChart(TableTab* tab);
    void addLatenessChart(TableTab* tab);
    void addLatencyChart(TableTab* tab);
    void addSampleCharts(TableTab* tab);

    std::set<std::string_view> m_titles;
};

} // namespace nsx
