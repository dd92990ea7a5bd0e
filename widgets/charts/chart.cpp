#include "widgets/charts/chart.h"

#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <qcustomplot.h>

namespace nsx {
namespace {

constexpr int kLegendColumns = 3;

} // namespace

Chart::Chart(const QString& name, QWidget* parent) : QWidget(parent), m_plot(new QCustomPlot) {
    described(this, name,
              tr("Point at a part for its figures, and click to follow it. The right button copies the chart."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_plot);
    m_plot->setMinimumSize(60, 24);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setBackground(theme::background());
    m_plot->installEventFilter(this);

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy as a picture"), this, [this] { QGuiApplication::clipboard()->setPixmap(grab()); });
    addAction(tr("Save as a picture…"), this, [this] { emit saveRequested(grab()); });
}

QWidget* Chart::canvas() const {
    return m_plot;
}

void Chart::rebuild() {
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setBackground(theme::background());
    m_plot->setBufferDevicePixelRatio(devicePixelRatioF());
    m_plot->axisRect()->setMinimumMargins({4, 4, 8, 2});
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(theme::border());
        axis->setTickPen(theme::border());
        axis->setSubTicks(false);
        axis->setTickLabelColor(theme::mutedText());
        axis->setTickLabelFont(theme::font(0.9));
        axis->setLabelColor(theme::mutedText());
        axis->setLabelFont(theme::font(0.9));
        axis->grid()->setVisible(false);
    }
    m_plot->legend->setFont(theme::font(0.9));
    m_plot->legend->setTextColor(theme::mutedText());
    build(*m_plot);
    m_plot->replot(QCustomPlot::rpQueuedRefresh);
}

void Chart::addLegendBelow() {
    QCPLegend* legend = m_plot->legend;
    m_plot->setAutoAddPlottableToLegend(false);
    m_plot->plotLayout()->addElement(1, 0, legend);
    m_plot->plotLayout()->setRowStretchFactor(1, 0.001);
    m_plot->plotLayout()->setRowSpacing(0);
    legend->setVisible(true);
    legend->setBorderPen(Qt::NoPen);
    legend->setBrush(Qt::NoBrush);
    legend->setIconSize(11, 11);
    legend->setIconTextPadding(4);
    legend->setRowSpacing(0);
    legend->setMargins({2, 2, 0, 0});
    legend->setWrap(kLegendColumns);
    legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
}

int Chart::fitLegend() {
    const int rows = (m_plot->legend->itemCount() + kLegendColumns - 1) / kLegendColumns;
    const int height = rows * (fontMetrics().height() + 3) + 4;
    m_plot->legend->setMinimumSize(0, height);
    // An empty legend would otherwise narrow the plot to its own width.
    m_plot->legend->setMaximumSize(QWIDGETSIZE_MAX / 2, QWIDGETSIZE_MAX);
    return height;
}

QCPBars* Chart::addBars(const QBrush& brush, double width, bool isHorizontal) {
    auto* bars = isHorizontal ? new QCPBars(m_plot->yAxis, m_plot->xAxis) : new QCPBars(m_plot->xAxis, m_plot->yAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(brush);
    bars->setWidth(width);
    bars->setStackingGap(0);
    bars->setAntialiased(false);
    bars->setAntialiasedFill(false);
    return bars;
}

QCPItemText* Chart::addText(QPointF point, const QString& text, Qt::Alignment alignment, const QColor& color) {
    auto* item = new QCPItemText(m_plot);
    item->position->setCoords(point);
    item->setPositionAlignment(alignment);
    item->setText(text);
    item->setFont(theme::font(0.9));
    item->setColor(color);
    item->setClipToAxisRect(false);
    return item;
}

void Chart::setTickLabels(QCPAxis& axis, const QMap<double, QString>& labels) {
    const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    ticker->setTicks(labels);
    axis.setTicker(ticker);
}

void Chart::hideLines(QCPAxis& axis) {
    axis.setBasePen(Qt::NoPen);
    axis.setTickPen(Qt::NoPen);
}

QPointF Chart::pointAt(QPoint pixel) const {
    return {m_plot->xAxis->pixelToCoord(pixel.x()), m_plot->yAxis->pixelToCoord(pixel.y())};
}

QPoint Chart::pixelAt(QPointF point) const {
    return QPointF(m_plot->xAxis->coordToPixel(point.x()), m_plot->yAxis->coordToPixel(point.y())).toPoint();
}

void Chart::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        QMetaObject::invokeMethod(this, &Chart::rebuild, Qt::QueuedConnection);
    QWidget::changeEvent(event);
}

bool Chart::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = tooltipAt(pointAt(help->pos()));
        QToolTip::showText(help->globalPos(), text.isEmpty() ? toolTip() : text, m_plot);
        return true;
    }
    if (event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton)
        clickAt(pointAt(static_cast<QMouseEvent*>(event)->pos()));
    return false;
}

} // namespace nsx
