#include "core/base/format.h"

#include <QLocale>

#include <array>
#include <cmath>

namespace nsx {
namespace {

/// Not the user's locale: a report is the same bytes everywhere.
const QLocale& english() {
    static const QLocale locale(QLocale::English, QLocale::UnitedStates);
    return locale;
}

} // namespace

QString formatCount(int64_t count) {
    return english().toString(qlonglong(count));
}

QString counted(int64_t count, const QString& singular, const QString& plural) {
    if (count == 1)
        return "1 " + singular;
    return formatCount(count) + ' ' + (plural.isEmpty() ? singular + 's' : plural);
}

QString formatNumber(double value) {
    const double size = std::abs(value);
    if (size >= 99.95 || size < 5e-7)
        return english().toString(size < 5e-7 ? 0 : value, 'f', 0);
    const int decimals = 2 - int(std::floor(std::log10(size * 1.0005)));
    return QString::number(value, 'f', std::min(decimals, 6));
}

QString formatDuration(double nanos) {
    const double size = std::abs(nanos);
    if (size < 0.5)
        return "0";
    if (size < 999.5)
        return QString::number(nanos, 'f', 0) + " ns";
    if (size < 999.5e3)
        return formatNumber(nanos / 1e3) + " µs";
    if (size < 999.5e6)
        return formatNumber(nanos / 1e6) + " ms";
    return formatNumber(nanos / 1e9) + " s";
}

QString formatChange(double nanos) {
    return (nanos >= 0.5 ? "+" : "") + formatDuration(nanos);
}

QString formatPercent(double percent) {
    const double size = std::abs(percent);
    const bool needsDecimal = (size > 0 && size < 9.95) || (size >= 99.5 && size < 99.95);
    return QString::number(percent, 'f', needsDecimal ? 1 : 0) + '%';
}

QString formatBytes(double bytes) {
    if (std::abs(bytes) < 1024)
        return QString::number(bytes, 'f', 0) + " B";
    constexpr std::array units = {" KiB", " MiB", " GiB", " TiB"};
    size_t unit = 0;
    for (bytes /= 1024; std::abs(bytes) >= 1024 && unit + 1 < units.size(); bytes /= 1024)
        ++unit;
    return formatNumber(bytes) + units[unit];
}

} // namespace nsx
