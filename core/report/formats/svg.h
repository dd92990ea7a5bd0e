#pragma once

#include "core/report/document.h"
#include "core/timeline/hue.h"

namespace nsx {

/// A picture for a page: rows of bars, with their labels to the left. All text is escaped.
class Svg {
public:
    static constexpr int kWidth = 900;
    static constexpr int kLeft = 90;
    static constexpr int kPlotWidth = kWidth - kLeft;
    static constexpr int kRow = 22;
    static constexpr double kLetterWidth = 6.6;
    /// Translucent, so that they suit a light page and a dark one.
    static constexpr const char* kPanel = "#8f949b1c";
    static constexpr const char* kGrid = "#8f949b40";

    static QString colorOf(Hue hue);

    void rect(double x, double y, double width, double height, const QString& color, const QString& tooltip = {});
    void text(double x, double y, const QString& words, const char* style = "");
    /// A bar in a row, with its label where that fits. `from` and `to` count from the plot's left edge.
    void bar(double from, double to, int y, const QString& color, const QString& label, const char* style = "on");
    void line(const std::vector<std::pair<double, double>>& points, const QString& color, bool isDashed = false);
    /// A ring marks it out.
    void dot(double x, double y, const QString& color, const QString& tooltip, bool isMarked);
    /// A pale polygon.
    void shade(const std::vector<std::pair<double, double>>& points, const QString& color);
    void legend(int y, const std::vector<std::pair<Part, QString>>& entries, double left = kLeft);
    Document::Picture finish(int height, const QString& caption) const;

private:
    QString m_body;
};

} // namespace nsx
