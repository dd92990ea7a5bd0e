#pragma once

#include "core/base/limits.h"
#include "core/trace/span.h"

#include <optional>

namespace nsx {

/// A later time in a file counts from 1970, and not from the capture's start.
constexpr Nanos kYear2000 = 946'684'800 * kSecond;
/// Well inside the range of 64 bits, so that adding or subtracting any offset is safe.
constexpr Nanos kLatestTime = Nanos(1) << 61;

/// Turns a file's timestamps into the trace's time, and counts the events that have none worth believing.
class EventClock {
public:
    /// `zero` is the time in the file that is 0 in the trace.
    /// Events outside `wanted`, which is in the trace's time, are passed over without being counted.
    EventClock(Nanos zero, Span wanted) : m_zero(zero), m_wanted(wanted) {}

    std::optional<Span> span(int64_t start, int64_t end) {
        if (start < m_zero - kTimeLimit || end > m_zero + kTimeLimit || end < start || m_total > limits::kTableSum)
            [[unlikely]] {
            ++m_skipped;
            return std::nullopt;
        }
        if (end - m_zero < m_wanted.start || start - m_zero > m_wanted.end)
            return std::nullopt;
        m_total += end - start;
        return Span{start - m_zero, end - m_zero};
    }
    int64_t skipped() const { return m_skipped; }

private:
    Nanos m_zero;
    Span m_wanted;
    Nanos m_total = 0;
    int64_t m_skipped = 0;
};

/// The span from the earliest to the latest of those times in a file that are worth believing.
struct TimeBounds {
    Nanos origin = 0; ///< The time that the file's events lie around.
    std::optional<Span> span;

    void add(int64_t time) {
        if (time >= origin - kTimeLimit && time <= origin + kTimeLimit)
            span = span.value_or(Span{time, time}).unitedWith({time, time + 1});
    }
};

} // namespace nsx
