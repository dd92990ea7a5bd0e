#pragma once

#include "core/tables/charts/layer_strips.h"

#include <QWidget>

namespace nsx {

/// One or two mean layers as rows of kernels, with the roles written beside them and matching parts joined.
class LayerStripView : public QWidget {
    Q_OBJECT

public:
    explicit LayerStripView(QWidget* parent = nullptr);

    /// Without strips it hides.
    void setStrips(LayerStrips layers);
    const LayerStrips& strips() const { return m_layers; }
    QRectF rectOf(size_t strip, LayerStrips::Extent extent) const;
    QString tooltipAt(QPoint point) const;

signals:
    void eventsWanted(const nsx::EventFilter& events);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    int lineHeight() const { return fontMetrics().height(); }
    /// The nearest one in the strip under `point`, so that a thin kernel can be hit.
    const LayerStrips::Kernel* kernelAt(QPoint point) const;
    void paintStrip(QPainter& painter, size_t index) const;

    LayerStrips m_layers;
};

} // namespace nsx
