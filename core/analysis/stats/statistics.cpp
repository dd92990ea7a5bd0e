#include "core/analysis/stats/statistics.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace nsx {
namespace {

/// On a copy, so that several threads may ask at once.
template <typename Value>
Value nthOf(std::vector<Value> values, int64_t position) {
    std::nth_element(values.begin(), values.begin() + position, values.end());
    return values[size_t(position)];
}

} // namespace

Durations::Reach Durations::reachOf(size_t bin) {
    const size_t doublings = std::max<size_t>(bin >> kBinBits, 1) - 1;
    const int bits = kLeastWidthBits + int(doublings);
    return {Nanos((bin - (doublings << kBinBits)) << bits), uint64_t(1) << bits};
}

void Durations::startCounting(Bin& bin, uint64_t width) {
    for (const uint32_t offset : std::exchange(bin.items, std::vector<uint32_t>(width)))
        ++bin.items[offset];
}

void Durations::addLoose(Nanos duration) {
    m_loose.push_back(duration);
    if (m_loose.size() == kBinFrom && m_bins.empty())
        startBinning();
}

void Durations::startBinning() {
    m_bins.resize(size_t(std::bit_width(kBinnedBelow - 1) - kLeastWidthBits - kBinBits + 1) << kBinBits);
    for (const Nanos duration : std::exchange(m_loose, {})) {
        if (uint64_t(duration) < kBinnedBelow)
            addToBin(uint64_t(duration));
        else
            m_loose.push_back(duration);
    }
}

void Durations::add(const Durations& other) {
    Totals totals = m_totals;
    totals.add(other.m_totals);
    if (!other.m_bins.empty() && m_bins.empty())
        startBinning();
    for (size_t i = 0; i < other.m_bins.size(); ++i) {
        const Bin& theirs = other.m_bins[i];
        const uint64_t width = reachOf(i).width;
        Bin& bin = m_bins[i];
        if (bin.count < width && bin.count + theirs.count >= width)
            startCounting(bin, width);
        bin.count += theirs.count;
        if (theirs.count >= width) {
            std::transform(theirs.items.begin(), theirs.items.end(), bin.items.begin(), bin.items.begin(), std::plus());
        } else if (bin.count >= width) {
            for (const uint32_t offset : theirs.items)
                ++bin.items[offset];
        } else {
            bin.items.insert(bin.items.end(), theirs.items.begin(), theirs.items.end());
        }
    }
    for (const Nanos duration : other.m_loose)
        add(duration);
    m_totals = totals;
}

Nanos Durations::nth(int64_t position) const {
    for (size_t i = 0; i < m_bins.size(); position -= int64_t(m_bins[i++].count)) {
        if (uint64_t(position) >= m_bins[i].count)
            continue;
        const Reach reach = reachOf(i);
        const std::vector<uint32_t>& items = m_bins[i].items;
        if (m_bins[i].count < reach.width)
            return reach.lowest + nthOf(items, position);
        size_t offset = 0;
        while ((position -= items[offset]) >= 0)
            ++offset;
        return reach.lowest + Nanos(offset);
    }
    return nthOf(m_loose, position);
}

double Durations::percentile(double percent) const {
    if (m_totals.count == 0)
        return 0;
    const double position = percent / 100 * double(m_totals.count - 1);
    const auto below = int64_t(position);
    const Nanos low = nth(below);
    return double(low) + (position - double(below)) * double(nth(std::min(below + 1, m_totals.count - 1)) - low);
}

int64_t Durations::countBelow(Nanos limit) const {
    int64_t count = std::count_if(m_loose.begin(), m_loose.end(), [limit](Nanos one) { return one < limit; });
    for (size_t i = 0; i < m_bins.size() && reachOf(i).lowest < limit; ++i) {
        const Reach reach = reachOf(i);
        const std::vector<uint32_t>& items = m_bins[i].items;
        const Nanos below = limit - reach.lowest;
        if (uint64_t(below) >= reach.width)
            count += int64_t(m_bins[i].count);
        else if (m_bins[i].count >= reach.width)
            count += std::accumulate(items.begin(), items.begin() + below, int64_t(0));
        else
            count += std::count_if(items.begin(), items.end(), [below](uint32_t offset) { return offset < below; });
    }
    return count;
}

Totals Durations::totalsBelow(Nanos limit) const {
    Totals totals;
    const auto include = [&](Nanos duration, int64_t times) {
        totals.count += duration < limit ? times : 0;
        totals.total += duration < limit ? duration * times : 0;
    };
    for (size_t i = 0; i < m_bins.size() && reachOf(i).lowest < limit; ++i) {
        const Reach reach = reachOf(i);
        const std::vector<uint32_t>& items = m_bins[i].items;
        const bool isCounted = m_bins[i].count >= reach.width;
        for (size_t k = 0; k < items.size(); ++k)
            include(reach.lowest + Nanos(isCounted ? k : items[k]), isCounted ? items[k] : 1);
    }
    for (const Nanos duration : m_loose)
        include(duration, 1);
    return totals;
}

Histogram Durations::histogram(size_t bins, Span range) const {
    Histogram histogram;
    if (m_totals.count == 0)
        return histogram;
    const double low = std::max(1.0, double(range.start));
    const double high = std::max(double(range.end), low * 1.01);
    int64_t before = 0;
    histogram.edges.push_back(low);
    for (size_t bin = 1; bin <= bins; ++bin) {
        const double edge = low * std::pow(high / low, double(bin) / double(bins));
        const int64_t below = bin == bins ? m_totals.count : countBelow(Nanos(std::ceil(edge)));
        histogram.edges.push_back(edge);
        histogram.counts.push_back(below - before);
        before = below;
    }
    return histogram;
}

double medianOf(std::vector<double> values) {
    if (values.empty())
        return 0;
    const auto middle = values.begin() + std::ptrdiff_t(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

} // namespace nsx
