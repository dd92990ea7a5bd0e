#pragma once

#include <QString>
#include <QStringList>

#include <string_view>

// Prose, throughout core, is plain text in which `backticks` set off a name or a flag. Renderers escape both kinds of
// piece, so no text from a trace can become markup.

namespace nsx {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

/// `text` on one line, without control characters or changes of writing direction.
QString printable(QString text);
/// `text` cut to `length` characters, with an ellipsis where something is missing.
QString elided(const QString& text, qsizetype length);
/// A name from outside, made fit to stand in prose.
QString named(const QString& name);
/// Prose for a place that cannot set its names off, such as a cell or a menu.
QString withoutBackticks(QString prose);
/// "a", "a and b", "a, b and c". A long list ends "and 5 more".
QString listed(QStringList items, qsizetype most = 6);
QString capitalized(QString text);
/// One word for a POSIX shell, whatever `text` holds.
QString shellWord(const QString& text);

/// Fills %1, %2... in one pass, so that a percent sign inside a name stays one.
template <typename... Args>
QString fill(const char* pattern, const Args&... args) {
    return QString::fromUtf8(pattern).arg(QString(args)...);
}

/// The same for up to nine `arguments` whose number is known only at run time.
QString fillFrom(const QString& pattern, const QStringList& arguments);

} // namespace nsx
