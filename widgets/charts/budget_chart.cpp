#include "widgets/charts/budget_chart.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

#include <numeric>

namespace nsx {

BudgetChart::BudgetChart(QWidget* parent) : Chart(tr("Time budget"), parent) {
    addLegendBelow();
    plot().xAxis->setVisible(false);
    plot().yAxis->setRangeReversed(true);
}

void BudgetChart::setBudgets(const Analysis& analysis) {
    m_bars.clear();
    for (RankId rank; rank < analysis.budgets.size(); ++rank)
        m_bars.push_back({tr("rank %1").arg(analysis.trace().devices[rank].number), analysis.budgets[rank],
                          double(analysis.budgets[rank].total())});
    m_longest.reset();
    rebuild();
}

void BudgetChart::setSteps(std::vector<BudgetBar> bars) {
    m_bars = std::move(bars);
    m_longest = 1;
    for (const BudgetBar& bar : m_bars)
        m_longest = std::max(*m_longest, bar.step);
    rebuild();
}

Bands BudgetChart::lengthsOf(const BudgetBar& bar) const {
    constexpr double kBeforeFigure = 74;
    return bandsOf(bar.budget,
                   ratio(m_longest ? kBeforeFigure * bar.step / *m_longest : 100, double(bar.budget.total())));
}

void BudgetChart::build(QCustomPlot& plot) {
    const int count = int(m_bars.size());
    const int pitch = std::clamp(220 / std::max(1, count), m_longest ? fontMetrics().height() + 2 : 3, 26);
    const int labelEvery = (fontMetrics().height() - 2 + pitch - 1) / pitch;
    QCPBars* below = nullptr;
    for (size_t band = 0; band < kBandCount; ++band) {
        QCPBars* bars = addBars(theme::brush(Band(band)), 0.8, true);
        bool isVisible = false;
        for (int i = 0; i < count; ++i) {
            const double share = lengthsOf(m_bars[size_t(i)])[band];
            bars->addData(i, share);
            isVisible |= share >= 0.5;
        }
        bars->moveAbove(std::exchange(below, bars));
        bars->setName(translated(bandTitle(Band(band))));
        if (isVisible)
            bars->addToLegend();
    }
    QMap<double, QString> labels;
    for (int i = 0; i < count; i += labelEvery) {
        const BudgetBar& bar = m_bars[size_t(i)];
        const Bands lengths = lengthsOf(bar);
        labels[i] = fontMetrics().elidedText(bar.label, Qt::ElideMiddle, 130);
        if (m_longest && bar.step > 0)
            addText({std::reduce(lengths.begin(), lengths.end()), double(i)}, ' ' + formatDuration(bar.step),
                    Qt::AlignLeft | Qt::AlignVCenter, theme::text());
    }
    setTickLabels(*plot.yAxis, labels);
    hideLines(*plot.yAxis);
    plot.yAxis->setRange(-0.5, count - 0.5);
    plot.xAxis->setRange(0, 100);
    setFixedHeight(count * pitch + 8 + fitLegend());
}

std::optional<std::pair<size_t, Band>> BudgetChart::bandAt(QPointF point) const {
    const auto bar = size_t(std::lround(point.y()));
    if (bar >= m_bars.size() || point.x() < 0)
        return std::nullopt;
    const Bands shares = lengthsOf(m_bars[bar]);
    double edge = 0;
    for (size_t band = 0; band < kBandCount; ++band) {
        edge += shares[band];
        if (point.x() < edge)
            return std::pair(bar, Band(band));
    }
    return std::nullopt;
}

QString BudgetChart::tooltipAt(QPointF point) const {
    const auto hit = bandAt(point);
    if (!hit)
        return {};
    const Budget& budget = m_bars[hit->first].budget;
    QStringList lines = {m_bars[hit->first].label};
    for (const Part part : budget.largest([](Part) { return true; })) {
        if (bandOf(part) == hit->second) {
            lines << QString("%1: %2, %3")
                         .arg(translated(partTitle(part)),
                              formatDuration(m_bars[hit->first].step *
                                             ratio(double(budget[part]), double(budget.total()))),
                              formatShare(double(budget[part]), double(budget.total())));
        }
    }
    return tooltipHtml(lines);
}

void BudgetChart::clickAt(QPointF point) {
    const auto hit = bandAt(point);
    if (!hit)
        return;
    const std::vector<Part> parts = m_bars[hit->first].budget.largest([](Part) { return true; });
    emit partClicked(hit->first,
                     *std::find_if(parts.begin(), parts.end(), [&](Part part) { return bandOf(part) == hit->second; }));
}

} // namespace nsx
