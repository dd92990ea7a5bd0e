#pragma once

#include "core/analysis/part.h"

#include <QBrush>
#include <QFont>

class QLabel;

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

QColor color(Part part);
QColor color(Band band);
/// Hatched for waiting, and plain otherwise.
QBrush brush(Part part);
QBrush brush(Band band);
QColor rangeColor();
QColor callColor();

/// `share` of `over`, and the rest `under`.
QColor mix(const QColor& under, const QColor& over, double share);
QColor textOn(const QColor& fill);
/// The application's font, scaled.
QFont font(double scale, QFont::Weight weight = QFont::Normal);

/// A label for text that may come from a trace: it is never taken for markup.
QLabel* plainLabel(double scale = 1, QFont::Weight weight = QFont::Normal);
/// A wrapping label, to be given the result of `prose`.
QLabel* proseLabel(double scale = 1, QFont::Weight weight = QFont::Normal);
/// Core's prose as rich text, with names in quotation marks.
QString prose(const QString& text);
/// Lines of plain text as a tooltip, which Qt would otherwise search for markup. The first is bold.
QString tooltip(const QStringList& lines);
/// Follows the theme when it changes.
QLabel* muted(QLabel* label);

/// One of core's titles in the interface's language.
QString translated(const char* title);

} // namespace nsx::theme
