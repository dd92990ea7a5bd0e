#pragma once

#include "core/analysis/replay/prediction.h"

#include <QWidget>

namespace nsx {

/// A predicted step under the recorded one, on one scale.
class StepPairView : public QWidget {
    Q_OBJECT

public:
    explicit StepPairView(QWidget* parent = nullptr);

    void setPrediction(Prediction prediction);
    const Prediction& prediction() const { return m_prediction; }
    /// Of a bar in `row`, which must be one of the prediction's.
    QRectF rectOf(const StepPicture::Row& row, const StepPicture::Bar& bar) const;
    QString tooltipAt(QPoint point) const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Line {
        const StepPicture* step;
        const StepPicture::Row* row; ///< Null for the step's heading.
        QString title;
    };

    double xOf(double time) const;
    int pitch() const { return fontMetrics().height() + 2; }
    void paintBars(QPainter& painter, const StepPicture::Row& row) const;

    Prediction m_prediction;
    std::vector<Line> m_lines;
};

} // namespace nsx
