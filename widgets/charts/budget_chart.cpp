#include "widgets/charts/budget_chart.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {
namespace {

constexpr int kLegendColumns = 3;

Bands sharesOf(const Budget& budget) {
    return bandsOf(budget, ratio(100, double(budget.total())));
}

} // namespace

BudgetChart::BudgetChart(QWidget* parent) : Chart(tr("Time budget"), parent) {
    QCPLegend* legend = plot().legend;
    plot().setAutoAddPlottableToLegend(false);
    plot().plotLayout()->addElement(1, 0, legend);
    plot().plotLayout()->setRowStretchFactor(1, 0.001);
    plot().plotLayout()->setRowSpacing(0);
    legend->setVisible(true);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setIconSize(11, 11);
    legend->setIconTextPadding(4);
    legend->setRowSpacing(0);
    legend->setMargins({2, 2, 0, 0});
    legend->setWrap(kLegendColumns);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    plot().xAxis->setVisible(false);
    plot().yAxis->setRangeReversed(true);
}

void BudgetChart::setBudgets(const Analysis& analysis) {
    m_bars.clear();
    for (RankId rank; rank < analysis.budgets.size(); ++rank)
        m_bars.push_back({tr("rank %1").arg(analysis.trace().devices[rank].number), analysis.budgets[rank]});
    rebuild();
}

void BudgetChart::build(QCustomPlot& plot) {
    const int count = int(m_bars.size());
    const int pitch = std::clamp(220 / std::max(1, count), 3, 26);
    const int labelEvery = (fontMetrics().height() - 2 + pitch - 1) / pitch;
    plot.legend->setFont(theme::font(0.9));
    plot.legend->setTextColor(theme::mutedText());
    QCPBars* below = nullptr;
    for (size_t band = 0; band < kBandCount; ++band) {
        QCPBars* bars = addBars(theme::brush(Band(band)), 0.8, true);
        bool isVisible = false;
        for (int i = 0; i < count; ++i) {
            const double share = sharesOf(m_bars[size_t(i)].budget)[band];
            bars->addData(i, share);
            isVisible |= share >= 0.5;
        }
        bars->moveAbove(std::exchange(below, bars));
        bars->setName(translated(bandTitle(Band(band))));
        if (isVisible)
            bars->addToLegend();
    }
    QMap<double, QString> labels;
    for (int i = 0; i < count; i += labelEvery)
        labels[i] = m_bars[size_t(i)].label;
    setTickLabels(*plot.yAxis, labels);
    hideLines(*plot.yAxis);
    plot.yAxis->setRange(-0.5, count - 0.5);
    plot.xAxis->setRange(0, 100);
    const int legendRows = (plot.legend->itemCount() + kLegendColumns - 1) / kLegendColumns;
    const int legendHeight = legendRows * (fontMetrics().height() + 3) + 4;
    setFixedHeight(count * pitch + 8 + legendHeight);
    plot.legend->setMinimumSize(0, legendHeight);
}

std::optional<std::pair<size_t, Band>> BudgetChart::bandAt(QPointF point) const {
    const auto bar = size_t(std::lround(point.y()));
    if (bar >= m_bars.size() || point.x() < 0)
        return std::nullopt;
    const Bands shares = sharesOf(m_bars[bar].budget);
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
                         .arg(translated(partTitle(part)), formatDuration(double(budget[part])),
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
