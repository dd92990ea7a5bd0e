#include "core/import/side_files/smi_cells.h"

#include <QDateTime>
#include <QRegularExpression>

namespace nsx {
namespace {

/// Digits with at most one point among them.
struct Decimal {
    int64_t digits = 0;
    int64_t scale = 1; ///< What to divide them by.
    QStringView rest;

    static std::optional<Decimal> startOf(QStringView text) {
        constexpr qsizetype kLongest = 12;
        Decimal decimal;
        qsizetype at = 0;
        for (bool hasPoint = false; at < std::min(text.size(), kLongest); ++at) {
            if (const int digit = text[at].unicode() - '0'; digit >= 0 && digit <= 9) {
                decimal.digits = 10 * decimal.digits + digit;
                decimal.scale *= hasPoint ? 10 : 1;
            } else if (at == 0 || text[at] != '.' || std::exchange(hasPoint, true)) {
                break;
            }
        }
        decimal.rest = text.sliced(at);
        return at > 0 ? std::optional(decimal) : std::nullopt;
    }
};

/// Memory and clocks are whole numbers, so there a mark before three digits groups thousands. Elsewhere the last mark
/// is the decimal one.
std::optional<double> savedNumberIn(const QString& cell, SmiGpu::Sensor sensor) {
    static const QRegularExpression form(
        R"(\A\+?([0-9][0-9., \x{a0}\x{202f}]*?(?:[eE][+-]?[0-9]+)?)\s*(%|MiB|MHz|W|C|°C)?\z)");
    static const QRegularExpression blanks(R"([ \x{a0}\x{202f}])");
    static const QRegularExpression thousands(R"([.,](?=[0-9]{3}(?![0-9eE])))");
    static const QRegularExpression earlierMarks(R"([.,](?=.*[.,]))");
    QString digits = form.match(cell).captured(1).remove(blanks);
    if (sensor == SmiGpu::MemoryUsed || sensor == SmiGpu::Clock)
        digits.remove(thousands);
    bool isNumber = false;
    const double value = digits.remove(earlierMarks).replace(',', '.').toDouble(&isNumber);
    return isNumber && value < 1e12 ? std::optional(value) : std::nullopt;
}

std::optional<Nanos> wholeTimeIn(const QString& cell) {
    // A spreadsheet may drop the seconds, which would leave samples up to a minute from their place.
    const QDateTime time = cell.count(':') == 2 ? QDateTime::fromString(cell + 'Z', Qt::ISODateWithMs) : QDateTime();
    const int year = time.date().year();
    return year >= 2000 && year <= 2100 ? std::optional(time.toMSecsSinceEpoch() * kMillisecond) : std::nullopt;
}

} // namespace

std::optional<double> smiNumberIn(QStringView cell, SmiGpu::Sensor sensor) {
    // What nvidia-smi itself writes needs no regular expression, which would cost far more.
    constexpr std::array<QStringView, SmiGpu::SensorCount> units = {u" %", u" MiB", u" W", u" C", u" MHz"};
    const std::optional<Decimal> plain = Decimal::startOf(cell);
    if (plain && plain->scale < 1000 && (plain->rest.empty() || plain->rest == units[sensor]))
        return double(plain->digits) / double(plain->scale);
    return cell.empty() || cell.front() == '[' ? std::nullopt : savedNumberIn(cell.toString(), sensor);
}

std::optional<Nanos> SmiTimes::timeIn(QStringView cell) {
    constexpr qsizetype kMinuteLength = std::string_view("2026/12/31 23:59:").size();
    const QStringView rest = cell.mid(kMinuteLength);
    const std::optional<Decimal> seconds = Decimal::startOf(rest);
    if (!seconds || !seconds->rest.empty() || seconds->scale != 1000 || rest.size() != 6 || seconds->digits >= 60'000)
        return wholeTimeIn(cell.toString());
    if (const QStringView minute = cell.first(kMinuteLength); minute != m_minute) {
        m_minute = minute.toString();
        // Not its second 0, as Qt takes 24:00:00.
        m_secondOne = wholeTimeIn(m_minute + "01");
    }
    return m_secondOne ? std::optional(*m_secondOne - kSecond + seconds->digits * kMillisecond) : std::nullopt;
}

} // namespace nsx
