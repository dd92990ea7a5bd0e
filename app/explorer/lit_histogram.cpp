#include "app/explorer/lit_histogram.h"

#include "core/base/format.h"

namespace nsx {

LitHistogram::LitHistogram(Session& session) : HistogramChart(tr("Durations of the lit events")), m_session(session) {
    hide();
    connect(&session, &Session::highlightChanged, this, &LitHistogram::refresh);
    connect(this, &HistogramChart::durationClicked, this,
            [this](double duration) { m_session.focused().goToDuration(duration); });
}

void LitHistogram::refresh() {
    constexpr size_t kBins = 40;
    const OpenRun& run = m_session.focused();
    const Durations& durations = run.litDurations();
    setVisible(run.dimsTheRest() && durations.totals().count > 0);
    setSeries(tr("%1 events, median %2").arg(formatCount(durations.totals().count), formatDuration(durations.median())),
              {{{}, durations.histogram(kBins)}});
}

} // namespace nsx
