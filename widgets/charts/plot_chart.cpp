#include "widgets/charts/plot_chart.h"

#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {
namespace {

QString labelOf(const Plot::Dot& dot) {
    return dot.label + (dot.mark.isEmpty() ? QString() : '\n' + dot.mark.translated());
}

QFont fontOf(const Plot::Dot& dot) {
    return theme::font(0.9, dot.mark.isEmpty() ? QFont::Normal : QFont::DemiBold);
}

} // namespace

PlotChart::PlotChart(const QString& name, QWidget* parent) : Chart(name, parent) {
    addLegendBelow();
    connect(&plot(), &QCustomPlot::afterLayout, this, &PlotChart::placeDotLabels);
}

void PlotChart::setPlot(Plot content) {
    m_content = std::move(content);
    rebuild();
}

void PlotChart::build(QCustomPlot& plot) {
    for (const Plot::Line& line : m_content.lines) {
        auto* curve = new QCPCurve(plot.xAxis, plot.yAxis);
        curve->setPen(QPen(theme::color(line.color), 1.5, line.isDashed ? Qt::DashLine : Qt::SolidLine));
        for (const QPointF point : line.points)
            curve->addData(point.x(), point.y());
        curve->setName(line.title.translated());
        if (!line.title.isEmpty())
            curve->addToLegend();
    }
    for (const Plot::Dot& dot : m_content.dots) {
        const auto addCircle = [&](const QColor& fill, double size) {
            QCPGraph* circle = plot.addGraph();
            circle->setScatterStyle({QCPScatterStyle::ssCircle, QPen(theme::color(dot.color), 1.5), fill, size});
            circle->addData(dot.at.x(), dot.at.y());
        };
        addCircle(theme::color(dot.color), 7);
        if (!dot.mark.isEmpty())
            addCircle(Qt::transparent, 15);
    }
    for (const auto& [axis, content] : {std::pair(plot.xAxis, &m_content.x), std::pair(plot.yAxis, &m_content.y)}) {
        QMap<double, QString> labels;
        for (const auto& [position, text] : content->ticks)
            labels[position] = text;
        setTickLabels(*axis, labels);
        axis->setLabel(content->title.translated());
        axis->setRange(0, 1);
        axis->grid()->setVisible(true);
        axis->grid()->setPen(QPen(theme::mix(theme::background(), theme::border(), 0.6)));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    plot.legend->setIconSize(18, 11);
    fitLegend();
}

void PlotChart::placeDotLabels() {
    const QSizeF area = plot().axisRect()->size();
    const std::vector<QRectF> places = placeLabels(
        m_content, area, [](const Plot::Dot& dot) { return QFontMetricsF(fontOf(dot)).size(0, labelOf(dot)); });
    plot().clearItems();
    for (size_t i = 0; i < places.size(); ++i) {
        const Plot::Dot& dot = m_content.dots[i];
        const QPointF centre = places[i].center();
        if (!places[i].isEmpty())
            addText({centre.x() / area.width(), 1 - centre.y() / area.height()}, labelOf(dot), Qt::AlignCenter,
                    dot.mark.isEmpty() ? theme::mutedText() : theme::text())
                ->setFont(fontOf(dot));
    }
}

const Plot::Dot* PlotChart::dotAt(QPointF point) const {
    return nearestTo(point, m_content.dots, [](const Plot::Dot& dot) { return dot.at; });
}

QString PlotChart::tooltipAt(QPointF point) const {
    const Plot::Dot* dot = dotAt(point);
    return dot ? tooltipHtml(dot->facts) : QString();
}

void PlotChart::clickAt(QPointF point) {
    if (const Plot::Dot* dot = dotAt(point))
        emit rowClicked(dot->row);
}

} // namespace nsx
