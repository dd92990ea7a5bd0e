#pragma once

#include "core/timeline/hue.h"

#include <QBrush>
#include <QFont>

class QPainter;
class QWidget;

namespace nsx::theme {

enum class Mode { System, Light, Dark };
/// Sets the whole application's style and palette.
void apply(Mode mode);

QColor background();
QColor surface(); ///< Bars and headers.
QColor border();
QColor text();
QColor mutedText();
QColor accent();
QColor bad();
QColor caution();
QColor good();

QColor color(Hue hue);
QColor color(Band band);
/// Hatched for waiting, and plain otherwise.
QBrush brush(Hue hue);
QBrush brush(Band band);
QColor rangeColor();
QColor callColor();

/// `share` of `over`, and the rest `under`.
QColor mix(const QColor& under, const QColor& over, double share);
QColor textOn(const QColor& fill);
/// Marks a large view that has the focus, along its left edge.
void paintFocus(QPainter& painter, const QWidget& view);
/// The application's font, scaled.
QFont font(double scale, QFont::Weight weight = QFont::Normal);

} // namespace nsx::theme
