#include "core/trace/sketch.h"

#include <numeric>

namespace nsx {

double Sketch::Lane::busyIn(int column, int columns) const {
    const auto count = ptrdiff_t(busy.size());
    const ptrdiff_t first = count * column / columns;
    const ptrdiff_t last = std::max(first + 1, count * (column + 1) / columns);
    return std::accumulate(busy.begin() + first, busy.begin() + last, 0.0) / double(last - first);
}

void Sketch::beginFile(const QString& name, bool isFirst) {
    const std::lock_guard lock(m_mutex);
    if (isFirst) {
        m_files.clear();
        m_lanes.clear();
        m_extent.reset();
        m_binBits = 0;
    }
    m_files << name;
}

void Sketch::expect(Nanos time) {
    const std::lock_guard lock(m_mutex);
    cover({time, time});
}

void Sketch::cover(Span span) {
    m_start = m_extent ? m_start : span.start;
    m_extent = span.unitedWith(m_extent.value_or(span));
    for (; span.start < m_start || binOf(span.end) >= kBins; ++m_binBits) {
        // Growing to the left, the old bins become the right half.
        const size_t first = span.start < m_start ? kBins / 2 : 0;
        m_start -= Nanos(2 * first) << m_binBits;
        for (Sums& lane : m_lanes) {
            const std::vector<double> old = std::exchange(lane.time, std::vector<double>(kBins));
            for (size_t bin = 0; bin < kBins; ++bin)
                lane.time[first + bin / 2] += old[bin];
        }
    }
}

Sketch::Sums* Sketch::sumsOf(Owner owner) {
    size_t alike = 0;
    for (Sums& lane : m_lanes) {
        if (lane.owner == owner && lane.file == m_files.size() - 1)
            return &lane;
        alike += lane.owner.kind == owner.kind ? 1 : 0;
    }
    return alike < kMostLanesOfAKind ? &m_lanes.emplace_back(Sums{owner, m_files.size() - 1}) : nullptr;
}

void Sketch::add(Owner owner, const Events& events) {
    const std::lock_guard lock(m_mutex);
    Sums* lane = sumsOf(owner);
    if (!lane || lane->drawn == events.size())
        return;
    const EventId firstNew(std::exchange(lane->drawn, events.size()));
    Span all = events.span(firstNew);
    for (EventId event = firstNew; event < events.size(); ++event)
        all = all.unitedWith(events.span(event));
    cover(all);

    // The change in how many events cover a bin whole, so that a long event costs no more than a short one.
    std::vector<int> change(binOf(all.end) - binOf(all.start) + 1);
    const size_t firstBin = binOf(all.start);
    const auto startOf = [&](size_t bin) { return m_start + (Nanos(bin) << m_binBits); };
    for (EventId event = firstNew; event < events.size(); ++event) {
        const Span span = events.span(event);
        if (lane->last.contains(span))
            continue;
        lane->last = span;
        const size_t first = binOf(span.start);
        const size_t last = binOf(span.end);
        lane->time[first] += double(std::min(span.end, startOf(first + 1)) - span.start);
        if (last == first)
            continue;
        lane->time[last] += double(span.end - startOf(last));
        ++change[first + 1 - firstBin];
        --change[last - firstBin];
    }
    int covering = 0;
    for (size_t i = 0; i < change.size(); ++i)
        lane->time[firstBin + i] += double(covering += change[i]) * double(Nanos(1) << m_binBits);
}

Sketch::Picture Sketch::picture() const {
    const std::lock_guard lock(m_mutex);
    if (!m_extent)
        return {};
    const size_t first = binOf(m_extent->start);
    const size_t last = binOf(m_extent->end) + 1;
    Picture picture = {Nanos(last - first) << m_binBits};
    for (const Sums& sums : m_lanes) {
        Lane& lane = picture.lanes.emplace_back(
            Lane{sums.owner.kind, sums.owner.number, m_files.size() > 1 ? m_files[sums.file] : QString()});
        for (size_t bin = first; bin < last; ++bin)
            lane.busy.push_back(float(std::min(1.0, sums.time[bin] / double(Nanos(1) << m_binBits))));
    }
    std::stable_sort(picture.lanes.begin(), picture.lanes.end(), [](const Lane& a, const Lane& b) {
        return std::tie(a.kind, a.file, a.number) < std::tie(b.kind, b.file, b.number);
    });
    return picture;
}

} // namespace nsx
