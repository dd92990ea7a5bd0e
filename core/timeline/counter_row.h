#pragma once

#include "core/timeline/sampling.h"
#include "core/trace/trace.h"

namespace nsx {

/// A counter with running sums, so that the mean under any pixel costs a search.
class CounterRow {
public:
    /// `counter` has a sample, and outlives the row.
    explicit CounterRow(const Counter& counter);

    const Counter& counter() const { return *m_counter; }
    /// The value that fills the lane.
    double top() const { return m_top; }
    /// For each column, the mean of its samples, or else the value that still holds; 0 outside the samples.
    std::vector<float> sample(const PixelGrid& grid) const;
    QString format(double value) const;

private:
    const Counter* m_counter;
    std::vector<double> m_sumBefore;
    double m_top = 0;
};

} // namespace nsx
