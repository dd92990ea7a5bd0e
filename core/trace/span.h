#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace nsx {

/// Nanoseconds from the trace's origin.
using Nanos = int64_t;

constexpr Nanos kMicrosecond = 1'000;
constexpr Nanos kMillisecond = 1'000'000;
constexpr Nanos kSecond = 1'000'000'000;
/// No event lies further from the origin, which is what keeps sums over all ranks inside 64 bits.
constexpr Nanos kTimeLimit = kSecond * 3600 * 24 * 7;

/// Includes its start and excludes its end.
struct Span {
    Nanos start = 0;
    Nanos end = 0;

    Nanos length() const { return end - start; }
    Nanos middle() const { return start + length() / 2; }
    bool empty() const { return end <= start; }
    bool contains(Nanos time) const { return start <= time && time < end; }
    bool contains(Span other) const { return start <= other.start && other.end <= end; }
    bool overlaps(Span other) const { return start < other.end && other.start < end; }
    Nanos overlap(Span other) const { return clippedTo(other).length(); }
    Span clippedTo(Span other) const {
        const Nanos first = std::max(start, other.start);
        return {first, std::max(first, std::min(end, other.end))};
    }
    Span unitedWith(Span other) const { return {std::min(start, other.start), std::max(end, other.end)}; }
    Span shifted(Nanos by) const { return {start + by, end + by}; }
    /// One of `count` equal pieces, which leave no gap.
    Span slice(int64_t index, int64_t count) const {
        return {start + length() * index / count, start + length() * (index + 1) / count};
    }
    bool operator==(const Span&) const = default;
};

constexpr Span kAllTime = {-4 * kTimeLimit, 4 * kTimeLimit};

/// Sorted, and none overlaps another.
using Spans = std::vector<Span>;

/// Appends a span that starts no earlier than the last one, joining the two where they touch.
inline void appendSpan(Spans& spans, Span span) {
    if (span.empty())
        return;
    if (!spans.empty() && span.start <= spans.back().end)
        spans.back().end = std::max(spans.back().end, span.end);
    else
        spans.push_back(span);
}

inline Nanos totalLength(const Spans& spans) {
    Nanos total = 0;
    for (const Span span : spans)
        total += span.length();
    return total;
}

/// Calls `visit` with each piece of `span` that lies inside `spans`.
template <typename Visit>
void forEachOverlap(const Spans& spans, Span span, const Visit& visit) {
    auto at = std::partition_point(spans.begin(), spans.end(), [&](Span s) { return s.end <= span.start; });
    for (; at != spans.end() && at->start < span.end; ++at)
        visit(at->clippedTo(span));
}

inline Nanos overlapWith(const Spans& spans, Span span) {
    Nanos total = 0;
    forEachOverlap(spans, span, [&](Span piece) { total += piece.length(); });
    return total;
}

inline Spans intersection(const Spans& a, const Spans& b) {
    Spans both;
    for (const Span span : a)
        forEachOverlap(b, span, [&](Span piece) { appendSpan(both, piece); });
    return both;
}

/// What is in `a` but not in `b`.
inline Spans difference(const Spans& a, const Spans& b) {
    Spans rest;
    for (Span span : a) {
        forEachOverlap(b, span, [&](Span piece) {
            appendSpan(rest, {span.start, piece.start});
            span.start = piece.end;
        });
        appendSpan(rest, span);
    }
    return rest;
}

/// The time that any of `spans`, in any order, covers.
inline Spans unionOf(std::vector<Span> spans) {
    std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.start < b.start; });
    Spans united;
    for (const Span span : spans)
        appendSpan(united, span);
    return united;
}

} // namespace nsx
