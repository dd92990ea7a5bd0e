#pragma once

#include "app/explorer/session/session.h"
#include "widgets/charts/histogram_chart.h"

namespace nsx {

/// The durations of the events that a chosen row has lit. It is hidden while there are none.
class LitHistogram : public HistogramChart {
    Q_OBJECT
public:
    explicit LitHistogram(Session& session);

private:
    void refresh();

    Session& m_session;
};

} // namespace nsx
