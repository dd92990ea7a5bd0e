#pragma once

#include "core/trace/span.h"

#include <QWidget>

class QCustomPlot;
class QCPBars;
class QCPAxis;
class QCPItemText;

namespace nsx {

/// A QCustomPlot in the theme's colours, with tooltips, clicks and "copy as a picture". It keeps that library's header
/// out of everyone else's sight.
class Chart : public QWidget {
    Q_OBJECT
public:
    explicit Chart(const QString& name, QWidget* parent = nullptr);

    /// `point` is in the axes' own coordinates.
    virtual QString tooltipAt(QPointF point) const = 0;
    QPoint pixelAt(QPointF point) const;
    QWidget* canvas() const;
    QSize sizeHint() const override { return {320, 160}; }

signals:
    void saveRequested(const QPixmap& picture);

protected:
    /// Adds the chart's content to an empty plot.
    virtual void build(QCustomPlot& plot) = 0;
    virtual void clickAt(QPointF point) = 0;
    void rebuild();

    QCustomPlot& plot() const { return *m_plot; }
    /// It lists only what is added to it. `fitLegend` then makes room for that, and returns its height.
    void addLegendBelow();
    int fitLegend();
    /// Without a pen or antialiasing, which are slow and blur thin bars.
    QCPBars* addBars(const QBrush& brush, double width, bool isHorizontal = false);
    QCPItemText* addText(QPointF point, const QString& text, Qt::Alignment alignment, const QColor& color);
    /// The one of `dots` that is drawn nearest to `point`; null where none is near.
    template <typename Dot, typename Position>
    const Dot* nearestTo(QPointF point, const std::vector<Dot>& dots, const Position& positionOf) const {
        const auto distance = [&](const Dot& dot) {
            return (pixelAt(positionOf(dot)) - pixelAt(point)).manhattanLength();
        };
        const auto nearest =
            std::min_element(dots.begin(), dots.end(), [&](auto& a, auto& b) { return distance(a) < distance(b); });
        return nearest != dots.end() && distance(*nearest) < 16 ? &*nearest : nullptr;
    }
    static void setTickLabels(QCPAxis& axis, const QMap<double, QString>& labels);
    /// Leaves only the tick labels.
    static void hideLines(QCPAxis& axis);

    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QPointF pointAt(QPoint pixel) const;

    QCustomPlot* m_plot;
};

} // namespace nsx
