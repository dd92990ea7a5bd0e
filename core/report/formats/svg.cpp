#include "core/report/formats/svg.h"

#include "core/base/text.h"
#include "core/report/colors.h"

#include <cmath>

namespace nsx {
namespace {

QString number(double value) {
    return QString::number(std::round(value * 10) / 10);
}

QString pointList(const std::vector<std::pair<double, double>>& points) {
    QStringList pairs;
    for (const auto& [x, y] : points)
        pairs << number(x) + ',' + number(y);
    return pairs.join(' ');
}

QString asMarkup(const QString& words) {
    return printable(words).toHtmlEscaped();
}

} // namespace

QString Svg::colorOf(Hue hue) {
    return '#' + QString::number(hueRgb(hue), 16).rightJustified(6, '0');
}

void Svg::rect(double x, double y, double width, double height, const QString& color, const QString& tooltip) {
    m_body +=
        fill(R"(<rect x="%1" y="%2" width="%3" height="%4" fill="%5">%6</rect>)", number(x), number(y), number(width),
             number(height), color, tooltip.isEmpty() ? QString() : "<title>" + asMarkup(tooltip) + "</title>");
}

void Svg::text(double x, double y, const QString& words, const char* style) {
    m_body += fill(R"(<text x="%1" y="%2" class="%3">%4</text>)", number(x), number(y), style, asMarkup(words));
}

void Svg::bar(double from, double to, int y, const QString& color, const QString& label, const char* style) {
    rect(kLeft + from, y, to - from, kRow - 4, color, to - from > 8 ? label : QString());
    if (const auto letters = qsizetype((to - from - 6) / kLetterWidth); letters >= 6)
        text(kLeft + from + 4, y + 13, elided(label, letters), style);
}

void Svg::line(const std::vector<std::pair<double, double>>& points, const QString& color, bool isDashed) {
    m_body += fill(R"(<polyline points="%1" fill="none" stroke="%2" stroke-width="1.5" shape-rendering="auto"%3/>)",
                   pointList(points), color, isDashed ? R"( stroke-dasharray="5 4")" : "");
}

void Svg::dot(double x, double y, const QString& color, const QString& tooltip, bool isMarked) {
    const QString centre = fill(R"(cx="%1" cy="%2" shape-rendering="auto")", number(x), number(y));
    if (isMarked)
        m_body += fill(R"(<circle %1 r="8" fill="none" stroke="%2" stroke-width="2"/>)", centre, color);
    m_body += fill(R"(<circle %1 r="4.5" fill="%2"><title>%3</title></circle>)", centre, color, asMarkup(tooltip));
}

void Svg::shade(const std::vector<std::pair<double, double>>& points, const QString& color) {
    m_body +=
        fill(R"(<polygon points="%1" fill="%2" opacity="0.3" shape-rendering="auto"/>)", pointList(points), color);
}

void Svg::legend(int y, const std::vector<std::pair<Part, QString>>& entries, double left) {
    double x = left;
    for (const auto& [part, title] : entries) {
        rect(x, y + 4, 10, 10, colorOf(part));
        text(x + 14, y + 13, title);
        x += 30 + 6.4 * double(title.size());
    }
}

Document::Picture Svg::finish(int height, const QString& caption) const {
    return {fill(R"(<svg viewBox="0 0 %1 %2" role="img" aria-label="%3">%4</svg>)", number(kWidth), number(height),
                 asMarkup(caption), m_body),
            caption};
}

} // namespace nsx
