#pragma once

#include <QLabel>

namespace nsx {

/// A label for text that may come from a trace: it is never taken for markup.
QLabel* plainLabel(double scale = 1, QFont::Weight weight = QFont::Normal);
/// A wrapping label, to be given the result of `proseHtml`.
QLabel* proseLabel(double scale = 1, QFont::Weight weight = QFont::Normal);
/// Core's prose as rich text, with names in quotation marks.
QString proseHtml(const QString& text);
/// Lines of plain text as a tooltip, which Qt would otherwise search for markup. The first is bold.
QString tooltipHtml(const QStringList& lines);
/// Follows the theme when it changes.
QLabel* muted(QLabel* label);

} // namespace nsx
