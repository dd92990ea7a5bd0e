#include "core/base/text.h"

#include <QRegularExpression>

namespace nsx {

QString printable(QString text) {
    const auto isControl = [](QChar c) {
        const char16_t code = c.unicode();
        return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
               (code >= 0x2066 && code <= 0x2069);
    };
    if (std::any_of(text.cbegin(), text.cend(), isControl))
        std::replace_if(text.begin(), text.end(), isControl, ' ');
    return text;
}

QString elided(const QString& text, qsizetype length) {
    if (text.size() <= length)
        return text;
    const qsizetype kept = text[length - 2].isHighSurrogate() ? length - 2 : length - 1;
    return text.left(kept) + u'…';
}

QString named(const QString& name) {
    const QString text = printable(elided(name, 80)).replace('`', '\'').trimmed();
    return '`' + (text.isEmpty() ? "(unnamed)" : text) + '`';
}

QString withoutBackticks(QString prose) {
    return prose.remove('`');
}

QString listed(QStringList items, qsizetype most) {
    if (items.size() > most) {
        const qsizetype rest = items.size() - most + 1;
        items.resize(most - 1);
        items << QString::number(rest) + " more";
    }
    if (items.size() < 2)
        return items.value(0);
    const QString last = items.takeLast();
    return items.join(", ") + " and " + last;
}

QString capitalized(QString text) {
    if (!text.isEmpty())
        text[0] = text[0].toUpper();
    return text;
}

QString shellWord(const QString& text) {
    static const QRegularExpression harmless(R"(\A[\w@%+=:,./-]+\z)");
    return harmless.match(text).hasMatch() ? text : '\'' + printable(text).replace('\'', R"('\'')") + '\'';
}

QString fillFrom(const QString& pattern, const QStringList& arguments) {
    QString text;
    for (qsizetype i = 0; i < pattern.size(); ++i) {
        const int number = pattern[i] == '%' && i + 1 < pattern.size() ? pattern[i + 1].digitValue() : 0;
        if (number >= 1 && number <= arguments.size()) {
            text += arguments[number - 1];
            ++i;
        } else {
            text += pattern[i];
        }
    }
    return text;
}

} // namespace nsx
