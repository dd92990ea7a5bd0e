#pragma once

#include "app/explorer/session/session.h"
#include "widgets/charts/histogram_chart.h"

namespace nsx {

class TableTab;

/// The durations of the events that a chosen row has lit. It stands in that row's tab, where there is room.
class LitHistogram : public HistogramChart {
    Q_OBJECT
public:
    LitHistogram(Session& session, QWidget* parent);

    QSize sizeHint() const override { return {250, 160}; }

    /// Null for a page that is no table.
    void setTab(TableTab* tab);

private:
    void refresh();

    Session& m_session;
    TableTab* m_tab = nullptr;
};

} // namespace nsx
