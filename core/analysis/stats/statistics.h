#pragma once

#include "core/trace/span.h"

#include <cstddef>

namespace nsx {

/// What can be said of durations without keeping them.
struct Totals {
    int64_t count = 0;
    Nanos total = 0;
    Nanos min = INT64_MAX;
    Nanos max = 0;

    void add(Nanos duration) {
        ++count;
        total += duration;
        min = std::min(min, duration);
        max = std::max(max, duration);
    }
    void add(const Totals& other) {
        count += other.count;
        total += other.total;
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
    double mean() const { return count > 0 ? double(total) / double(count) : 0; }
};

/// Counts in bins whose edges grow by a constant factor, as durations spread over orders of magnitude.
struct Histogram {
    std::vector<double> edges; ///< In nanoseconds; one more than there are bins.
    std::vector<int64_t> counts;
};

/// Durations, with exact percentiles. A long list of short durations is kept as a count for each nanosecond, so that
/// millions of kernels need neither sorting nor much memory.
class Durations {
public:
    void add(Nanos duration) {
        m_totals.add(duration);
        if (uint64_t(duration) < m_counts.size()) {
            ++m_counts[size_t(duration)];
            return;
        }
        m_values.push_back(duration);
        m_isSorted = false;
        if (m_values.size() == kCountFrom && m_counts.empty())
            startCounting();
    }
    void add(const Durations& other);

    const Totals& totals() const { return m_totals; }
    /// Interpolates linearly; `percent` is from 0 to 100. The first call sorts, so it is not for two threads at once.
    double percentile(double percent) const;
    double median() const { return percentile(50); }
    int64_t countBelow(Nanos limit) const;
    /// Only their count and total.
    Totals totalsBelow(Nanos limit) const;
    /// Over `range`, whose ends take in whatever lies beyond them.
    Histogram histogram(size_t bins, Span range) const;
    Histogram histogram(size_t bins) const { return histogram(bins, {m_totals.min, m_totals.max}); }

private:
    static constexpr size_t kCountFrom = 16'384;
    static constexpr size_t kCountedBelow = 32'768;

    void startCounting();
    void sort() const;
    Nanos nth(int64_t position) const;

    Totals m_totals;
    std::vector<uint32_t> m_counts;
    mutable std::vector<Nanos> m_values; ///< Those too long to be counted.
    mutable bool m_isSorted = true;
};

/// 0 for no values.
double medianOf(std::vector<double> values);

} // namespace nsx
