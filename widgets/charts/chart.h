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
    void saveRequested();

protected:
    /// Adds the chart's content to an empty plot.
    virtual void build(QCustomPlot& plot) = 0;
    virtual void clickAt(QPointF point) = 0;
    void rebuild();

    QCustomPlot& plot() const { return *m_plot; }
    /// Without a pen or antialiasing, which are slow and blur thin bars.
    QCPBars* addBars(const QBrush& brush, double width, bool isHorizontal = false);
    QCPItemText* addText(QPointF point, const QString& text, Qt::Alignment alignment, const QColor& color);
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
