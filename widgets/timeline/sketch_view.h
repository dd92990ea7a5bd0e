#pragma once

#include "core/trace/sketch.h"

#include <QWidget>

namespace nsx {

/// A lane for each GPU and host thread of a trace that is still being read.
class SketchView : public QWidget {
    Q_OBJECT
public:
    SketchView();

    const Sketch::Picture& picture() const { return m_picture; }
    void setPicture(Sketch::Picture picture);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLane(QPainter& painter, const Sketch::Lane& lane, const QRect& row) const;

    Sketch::Picture m_picture;
};

} // namespace nsx
