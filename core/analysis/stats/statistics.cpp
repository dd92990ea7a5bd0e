#include "core/analysis/stats/statistics.h"

#include <cmath>
#include <numeric>

namespace nsx {

void Durations::startCounting() {
    m_counts.resize(kCountedBelow);
    std::erase_if(m_values, [this](Nanos value) {
        if (uint64_t(value) >= kCountedBelow)
            return false;
        ++m_counts[size_t(value)];
        return true;
    });
}

void Durations::add(const Durations& other) {
    Totals totals = m_totals;
    totals.add(other.m_totals);
    if (!other.m_counts.empty() && m_counts.empty())
        startCounting();
    for (size_t value = 0; value < other.m_counts.size(); ++value)
        m_counts[value] += other.m_counts[value];
    for (const Nanos value : other.m_values)
        add(value);
    m_totals = totals;
}

void Durations::sort() const {
    if (!m_isSorted)
        std::sort(m_values.begin(), m_values.end());
    m_isSorted = true;
}

Nanos Durations::nth(int64_t position) const {
    const int64_t countedValues = m_totals.count - int64_t(m_values.size());
    if (position >= countedValues) {
        sort();
        return m_values[size_t(position - countedValues)];
    }
    Nanos value = 0;
    while ((position -= m_counts[size_t(value)]) >= 0)
        ++value;
    return value;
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
    sort();
    const auto counted = m_counts.begin() + std::clamp<Nanos>(limit, 0, Nanos(m_counts.size()));
    return std::accumulate(m_counts.begin(), counted, int64_t(0)) +
           (std::lower_bound(m_values.begin(), m_values.end(), limit) - m_values.begin());
}

Totals Durations::totalsBelow(Nanos limit) const {
    Totals totals;
    for (Nanos value = 0; value < std::min(limit, Nanos(m_counts.size())); ++value) {
        totals.count += m_counts[size_t(value)];
        totals.total += value * m_counts[size_t(value)];
    }
    for (const Nanos value : m_values) {
        if (value < limit)
            totals.add(value);
    }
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
