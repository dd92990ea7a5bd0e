#include "core/analysis/window_choice.h"

#include <QRegularExpression>
#include <QStringList>

namespace nsx {

/// By digits, since a double cannot hold a time since 1970.
std::optional<Nanos> parseClockTime(const QString& text) {
    constexpr Nanos kLatest = Nanos(1) << 62;
    static const QRegularExpression form(R"(\A(-?)(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?\s*(s|ms|us|µs|μs|ns)\z)");
    if (text == "0")
        return 0;
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        return std::nullopt;
    const QString unit = match.captured(4);
    const QHash<QString, int> decimals = {{"s", 9}, {"ms", 6}, {"ns", 0}};
    const QString fraction = match.captured(3).leftJustified(decimals.value(unit, 3), '0', true);
    bool fits = false;
    const Nanos time = (match.captured(1) + '0' + match.captured(2) + fraction).toLongLong(&fits);
    return fits && time < kLatest && time > -kLatest ? std::optional(time) : std::nullopt;
}

std::optional<WindowChoice> WindowChoice::parse(const QString& text) {
    if (text == "auto" || text == "all")
        return WindowChoice{text == "auto" ? Auto : All};
    const QStringList ends = text.split(':');
    if (ends.size() != 2)
        return std::nullopt;
    const WindowChoice choice = {Range, parseClockTime(ends[0].trimmed()), parseClockTime(ends[1].trimmed())};
    if ((!choice.start && !ends[0].trimmed().isEmpty()) || (!choice.end && !ends[1].trimmed().isEmpty()))
        return std::nullopt;
    if (choice.start && choice.end && *choice.end <= *choice.start)
        return std::nullopt;
    return choice;
}

QString WindowChoice::toString() const {
    if (mode != Range)
        return mode == Auto ? "auto" : "all";
    return (start ? formatClockTime(*start) : QString()) + ':' + (end ? formatClockTime(*end) : QString());
}

QString formatClockTime(Nanos time) {
    const Nanos size = std::abs(time);
    QString text = QString::number(size / kSecond) + '.' + QString::number(size % kSecond).rightJustified(9, '0');
    while (text.endsWith('0'))
        text.chop(1);
    if (text.endsWith('.'))
        text.chop(1);
    return (time < 0 ? "-" : "") + text + 's';
}

} // namespace nsx
