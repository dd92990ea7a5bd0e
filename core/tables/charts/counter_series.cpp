#include "core/tables/charts/counter_series.h"

#include <numeric>

namespace nsx {

Table counterSeriesTable(const Trace& trace, Span span, std::initializer_list<Counter::Role> roles) {
    constexpr size_t kMostPoints = 20'000;
    Table table = {{{"time_ns", QT_TR_NOOP("Time"), Unit::Clock},
                    {"gpu", QT_TR_NOOP("GPU"), Unit::Id},
                    {"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"counter", QT_TR_NOOP("Counter"), Unit::Text},
                    {"mean", QT_TR_NOOP("Mean"), Unit::Number},
                    {"peak", QT_TR_NOOP("Peak"), Unit::Number}}};
    const auto isWanted = [&](const Counter& counter) {
        return std::find(roles.begin(), roles.end(), counter.role) != roles.end();
    };
    const auto series = size_t(std::count_if(trace.counters.begin(), trace.counters.end(), isWanted));
    for (const Counter& counter : trace.counters) {
        if (!isWanted(counter))
            continue;
        const auto at = [&](Nanos time) {
            return size_t(std::lower_bound(counter.time.begin(), counter.time.end(), time) - counter.time.begin());
        };
        const size_t last = at(span.end);
        const size_t points = std::max<size_t>(1, kMostPoints / series);
        const size_t bin = (last - at(span.start) + points - 1) / points;
        for (size_t first = at(span.start); first < last; first += bin) {
            const double* begin = counter.value.begin() + first;
            const double* end = counter.value.begin() + std::min(last, first + bin);
            table.add({{counter.time[first] + trace.origin, counter.gpu,
                        counter.process ? Cell(trace.processes[*counter.process].pid) : Cell(), counter.name,
                        std::accumulate(begin, end, 0.0) / double(end - begin), *std::max_element(begin, end)}});
        }
    }
    return table;
}

} // namespace nsx
