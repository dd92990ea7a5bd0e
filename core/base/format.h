#pragma once

#include <QString>

#include <cstdint>

// Figures as people read them. None depends on the locale: a report is the same bytes everywhere.

namespace nsx {

/// "526,247"
QString formatCount(int64_t count);
/// "1 step", "32 steps". `plural` is needed only where adding an s is wrong.
QString counted(int64_t count, const QString& singular, const QString& plural = {});
/// Three significant digits, and never an exponent: "0.0123", "7.49", "1,234".
QString formatNumber(double value);
/// "1.58×"
inline QString formatFactor(double factor) {
    return formatNumber(factor) + "×";
}
/// "812 ns", "12.5 µs", "3.93 ms", "1.90 s"
QString formatDuration(double nanos);
/// The same with its sign.
QString formatChange(double nanos);
/// "4.2%" or "72%"
QString formatPercent(double percent);
/// "512 B", "64.0 MiB"
QString formatBytes(double bytes);

/// 0 where the whole is nothing.
inline double ratio(double part, double whole) {
    return whole != 0 ? part / whole : 0;
}
inline double percentOf(double part, double whole) {
    return 100 * ratio(part, whole);
}
inline QString formatShare(double part, double whole) {
    return formatPercent(percentOf(part, whole));
}

} // namespace nsx
