#pragma once

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>

namespace nsx {

/// A label for text that may come from a trace: it is never taken for markup.
QLabel* plainLabel(double scale = 1, QFont::Weight weight = QFont::Normal);
/// A wrapping label, to be given the result of `proseHtml`.
QLabel* proseLabel(double scale = 1, QFont::Weight weight = QFont::Normal);
/// Core's prose as rich text, with names in quotation marks.
QString proseHtml(const QString& text);
/// Lines of plain text as a tooltip, which Qt would otherwise search for markup. The first is bold.
QString tooltipHtml(const QStringList& lines);
/// Gives a control its name for a screen reader, and its tooltip. Neither may hold text from a trace.
template <typename Control>
Control* described(Control* control, const QString& name, const QString& tip) {
    control->setAccessibleName(name);
    control->setToolTip(tip);
    return control;
}
/// A button whose name is its text.
QPushButton* button(const QString& text, const QString& tip);
/// The same, drawn as a link.
QPushButton* linkButton(const QString& text, const QString& tip);
/// Gives a dialog's standard buttons their names and tooltips.
void describeButtons(QDialogButtonBox& buttons, const QString& acceptTip, const QString& rejectTip);
/// Follows the theme when it changes.
QLabel* muted(QLabel* label);

} // namespace nsx
