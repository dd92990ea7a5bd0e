#pragma once

#include "core/timeline/overview.h"
#include "widgets/timeline/viewport.h"

#include <QImage>
#include <QWidget>

namespace nsx {

/// One stacked bar a step, with a bracket around those that the timeline shows. A click or a drag goes there.
class StepStrip : public QWidget {
    Q_OBJECT
public:
    explicit StepStrip(Viewport& time, QWidget* parent = nullptr);

    void setOverview(Overview overview);
    /// `position` counts bars: 2.5 is the middle of the third.
    int xOf(double position) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRect plot() const;
    double positionOf(Nanos time) const;
    /// The tallest, where several share the pixel.
    size_t barAt(int x) const;
    QString tooltipFor(size_t index) const;
    void paintBars();

    Viewport& m_time;
    Overview m_overview;
    QImage m_bars;
    size_t m_pressed = 0;
};

} // namespace nsx
