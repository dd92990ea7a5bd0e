#include "core/timeline/counter_row.h"

#include "core/base/containers/search.h"
#include "core/base/format.h"

namespace nsx {

CounterRow::CounterRow(const Counter& counter) : m_counter(&counter), m_sumBefore(counter.value.size() + 1) {
    m_top = counter.scale == Counter::Percent ? 100 : 1;
    for (size_t i = 0; i < counter.value.size(); ++i) {
        m_sumBefore[i + 1] = m_sumBefore[i] + counter.value[i];
        m_top = std::max<double>(m_top, counter.value[i]);
    }
}

std::vector<float> CounterRow::sample(const PixelGrid& grid) const {
    const Column<Nanos>& times = m_counter->time;
    const auto firstFrom = [&](size_t hint, Nanos time) {
        return gallop(times, hint, [time](Nanos sampled) { return sampled < time; });
    };
    std::vector<float> values(size_t(grid.width()));
    size_t first = firstFrom(0, grid.timeAt(0));
    for (int x = 0; x < grid.width(); ++x) {
        const size_t last = firstFrom(first, grid.timeAt(x + 1));
        if (last > first)
            values[size_t(x)] = float((m_sumBefore[last] - m_sumBefore[first]) / double(last - first));
        else if (first > 0 && (first < times.size() || m_counter->isMemory()))
            values[size_t(x)] = float(m_counter->value[first - 1]);
        first = last;
    }
    return values;
}

QString CounterRow::format(double value) const {
    switch (m_counter->scale) {
    case Counter::Percent: return formatPercent(value);
    case Counter::Bytes: return formatBytes(value);
    default: return formatNumber(value);
    }
}

} // namespace nsx
