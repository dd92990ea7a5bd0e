#pragma once

#include "core/timeline/row.h"

#include <cmath>

namespace nsx {

/// Columns of pixels over a span. Their edges are tied to trace time, so that panning does not make dense rows shimmer.
class PixelGrid {
public:
    PixelGrid(Span view, int width)
        : m_width(std::max(1, width)), m_step(double(std::max<Nanos>(1, view.length())) / m_width),
          m_first(std::floor(double(view.start) / m_step)) {}

    int width() const { return m_width; }
    double nanosPerPixel() const { return m_step; }
    double x(Nanos time) const { return double(time) / m_step - m_first; }
    /// The first nanosecond at or after `x`.
    Nanos timeAt(double x) const { return Nanos(std::ceil((m_first + x) * m_step)); }
    Span column(int x) const { return {timeAt(x), timeAt(x + 1)}; }

private:
    int m_width;
    double m_step;
    double m_first;
};

/// Events narrower than this many pixels are folded into columns.
constexpr double kFoldWidth = 3;

/// What one row shows in a frame.
struct RowSample {
    struct Dense {
        int x = 0;
        float busy = 0; ///< The share of the column's time, from 0 to 1.
        EventId longest = kNone;
    };
    std::vector<EventId> wide;
    std::vector<Dense> dense;
};

/// Costs O(log n) a pixel, however many events there are.
RowSample sampleRow(const Row& row, const PixelGrid& grid);

/// What lies under the pointer.
struct RowHit {
    EventId event = kNone; ///< The longest, where there are several.
    size_t count = 0;
    double busy = 0;
};
/// Reaches a few pixels to each side where the column itself is empty.
std::optional<RowHit> hitRow(const Row& row, const PixelGrid& grid, int x);

} // namespace nsx
