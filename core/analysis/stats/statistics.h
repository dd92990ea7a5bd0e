#pragma once

#include "core/trace/span.h"

#include <QtGlobal>

#include <bit>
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

/// Durations, with exact percentiles. A long list is parted into bins of like durations, so that a percentile looks at
/// one bin. A crowded bin keeps a count for each nanosecond, so that millions of kernels need little memory.
class Durations {
public:
    Q_ALWAYS_INLINE void add(Nanos duration) {
        m_totals.add(duration);
        if (m_bins.empty() || uint64_t(duration) >= kBinnedBelow) [[unlikely]]
            addLoose(duration);
        else
            addToBin(uint64_t(duration));
    }
    void add(const Durations& other);

    const Totals& totals() const { return m_totals; }
    /// Interpolates linearly; `percent` is from 0 to 100.
    double percentile(double percent) const;
    double median() const { return percentile(50); }
    int64_t countBelow(Nanos limit) const;
    /// Only their count and total.
    Totals totalsBelow(Nanos limit) const;
    /// Over `range`, whose ends take in whatever lies beyond them.
    Histogram histogram(size_t bins, Span range) const;
    Histogram histogram(size_t bins) const { return histogram(bins, {m_totals.min, m_totals.max}); }

private:
    static constexpr size_t kBinFrom = 1024;
    /// Further up, a place within a bin would not fit 32 bits.
    static constexpr uint64_t kBinnedBelow = uint64_t(1) << 36;
    /// Each doubling has 16 bins, but none is narrower than 256 ns.
    static constexpr int kBinBits = 4;
    static constexpr int kLeastWidthBits = 8;

    struct Bin {
        /// The durations, less the bin's lowest. Once there are as many as the bin is wide, a count for each.
        std::vector<uint32_t> items;
        uint64_t count = 0;
    };
    /// What one bin holds: `width` nanoseconds from `lowest`.
    struct Reach {
        Nanos lowest;
        uint64_t width;
    };
    static Reach reachOf(size_t bin);

    Q_ALWAYS_INLINE void addToBin(uint64_t duration) {
        const int bits = int(std::bit_width(duration | 1 << (kLeastWidthBits + kBinBits))) - kBinBits - 1;
        const uint64_t width = uint64_t(1) << bits;
        Bin& bin = m_bins[(size_t(bits - kLeastWidthBits) << kBinBits) + (duration >> bits)];
        const auto offset = uint32_t(duration & (width - 1));
        if (++bin.count > width)
            ++bin.items[offset];
        else if (bin.items.push_back(offset); bin.count == width)
            startCounting(bin, width);
    }
    static void startCounting(Bin& bin, uint64_t width);
    void addLoose(Nanos duration);
    void startBinning();
    Nanos nth(int64_t position) const;

    Totals m_totals;
    std::vector<Bin> m_bins;
    std::vector<Nanos> m_loose; ///< All of a short list, and what is too long for the bins.
};

/// 0 for no values.
double medianOf(std::vector<double> values);

} // namespace nsx
