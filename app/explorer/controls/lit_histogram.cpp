#include "app/explorer/controls/lit_histogram.h"

#include "app/explorer/tabs/table_tab.h"
#include "core/base/format.h"

namespace nsx {

LitHistogram::LitHistogram(Session& session, QWidget* parent)
    : HistogramChart(tr("Durations of the lit events"), parent), m_session(session) {
    hide();
    connect(&session, &Session::highlightChanged, this, &LitHistogram::refresh);
    connect(this, &HistogramChart::durationClicked, this,
            [this](double duration) { m_session.focused().goToDuration(duration); });
}

void LitHistogram::setTab(TableTab* tab) {
    if (std::exchange(m_tab, tab) != tab && tab)
        tab->TablePanel::addChart(this);
    refresh();
}

void LitHistogram::refresh() {
    constexpr size_t kBins = 40;
    const OpenRun& run = m_session.focused();
    if (!m_tab || !run.highlight() || run.highlight()->filter() != m_tab->chosenEvents() || !m_tab->hasRoomFor(this))
        return hide();
    const Durations& durations = run.litDurations();
    if (!m_session.showsComparison()) {
        setVisible(durations.totals().count > 1);
        setSeries(
            tr("%1 events, median %2").arg(formatCount(durations.totals().count), formatDuration(durations.median())),
            {{{}, durations.histogram(kBins)}});
        return;
    }
    const Durations& a = m_session.baseline().litDurations();
    const Durations& b = m_session.run().litDurations();
    Totals both = a.totals();
    both.add(b.totals());
    setVisible(both.count > 0);
    const Span range = {both.min, both.max};
    setSeries(tr("Median: A %1, B %2").arg(formatDuration(a.median()), formatDuration(b.median())),
              {{"A", a.histogram(kBins, range)}, {"B", b.histogram(kBins, range)}});
}

} // namespace nsx
