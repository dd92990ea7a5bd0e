#include "widgets/charts/waterfall_chart.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {

WaterfallChart::WaterfallChart(QWidget* parent) : Chart(tr("From A to B"), parent) {
    plot().xAxis->setVisible(false);
    plot().yAxis->setRangeReversed(true);
}

void WaterfallChart::setWaterfall(Waterfall waterfall) {
    m_waterfall = std::move(waterfall);
    rebuild();
}

/// A row each, with its title at the left and its figure at the right, so that no label can meet another.
void WaterfallChart::build(QCustomPlot& plot) {
    constexpr int kWidestTitle = 100;
    const QFontMetrics metrics(theme::font(0.9));
    const Pair step = m_waterfall.step;
    double longest = std::max({step.baseline, step.candidate, m_waterfall.ideal.value_or(1), 1.0});
    QMap<double, QString> titles;
    QMap<double, QString> figures;
    const auto addRow = [&](const QString& title, double from, double to, const QColor& color, const QString& figure) {
        const auto y = double(titles.size());
        QCPBars* bar = addBars(color, 0.72, true);
        bar->setBaseValue(std::min(from, to));
        bar->addData(y, std::max(std::abs(to - from), longest / 120));
        // "Communication: transfer" has room for its last part only.
        const bool fits = metrics.horizontalAdvance(title) <= kWidestTitle;
        titles[y] = metrics.elidedText(fits ? title : capitalized(title.section(QRegularExpression("[:：] ?"), -1)),
                                       Qt::ElideRight, kWidestTitle);
        figures[y] = figure;
        longest = std::max(longest, to);
    };
    const QColor whole = theme::color(Part::Sampling);
    addRow(translated(m_waterfall.startTitle), 0, step.baseline, whole, formatDuration(step.baseline));
    double level = step.baseline;
    for (const Waterfall::Change& change : m_waterfall.changes) {
        addRow(translated(change.title), level, level + change.time, change.time > 0 ? theme::bad() : theme::good(),
               formatChange(change.time));
        level += change.time;
    }
    addRow("B", 0, step.candidate, whole, formatDuration(step.candidate));
    if (const auto ideal = m_waterfall.ideal)
        addRow(translated("Ideal"), 0, *ideal, theme::rangeColor(), formatDuration(*ideal));

    for (QCPAxis* axis : {plot.yAxis, plot.yAxis2}) {
        setTickLabels(*axis, axis == plot.yAxis ? titles : figures);
        hideLines(*axis);
        axis->setVisible(true);
        axis->setTickLabelFont(theme::font(0.9));
        axis->setRangeReversed(true);
        axis->setRange(-0.5, double(titles.size()) - 0.5);
    }
    plot.yAxis2->setTickLabelColor(theme::text());
    plot.xAxis->setRange(0, longest);
    setFixedHeight(int(titles.size()) * (metrics.height() + 4) + 8);
}

const Waterfall::Change* WaterfallChart::changeAt(QPointF point) const {
    const auto index = size_t(std::lround(point.y()) - 1);
    return index < m_waterfall.changes.size() ? &m_waterfall.changes[index] : nullptr;
}

QString WaterfallChart::tooltipAt(QPointF point) const {
    if (const Waterfall::Change* change = changeAt(point))
        return tooltipHtml({translated(change->title), formatChange(change->time)});
    return {};
}

void WaterfallChart::clickAt(QPointF point) {
    if (const Waterfall::Change* change = changeAt(point); change && change->events.by != EventFilter::Nothing)
        emit eventsWanted(change->events);
}

} // namespace nsx
