#pragma once

#include "core/analysis/stats/statistics.h"
#include "core/base/containers/groups.h"

#include <span>
#include <utility>

namespace nsx {

/// Adds millions of times to their keys' sums. It looks up a batch of keys before it adds any: where the processor may
/// not read ahead of a write, as in many virtual machines, each lookup would otherwise wait for the last addition.
template <typename Sum>
class GroupedSums {
public:
    Q_ALWAYS_INLINE void add(uint64_t key, Nanos time) {
        m_batch[m_count] = {key, time};
        if (++m_count == kBatch) [[unlikely]]
            flush();
    }
    Groups<Sum> take() {
        flush();
        return std::move(m_groups);
    }

private:
    static constexpr size_t kBatch = 256;

    Q_NEVER_INLINE void flush() {
        const size_t count = std::exchange(m_count, 0);
        std::array<Sum*, kBatch> sums{};
        // A new key moves the sums that were found before it.
        for (size_t known = SIZE_MAX; std::exchange(known, m_groups.size()) != m_groups.size();) {
            for (size_t i = 0; i < count; ++i)
                sums[i] = &m_groups[m_batch[i].first];
        }
        for (size_t i = 0; i < count; ++i)
            sums[i]->add(m_batch[i].second);
    }

    std::array<std::pair<uint64_t, Nanos>, kBatch> m_batch;
    size_t m_count = 0;
    Groups<Sum> m_groups;
};

/// The same for one list of durations.
class DurationBatches {
public:
    Q_ALWAYS_INLINE void add(Nanos duration) {
        m_batch[m_count] = duration;
        if (++m_count == m_batch.size()) [[unlikely]]
            flush();
    }
    Durations take() {
        flush();
        return std::move(m_durations);
    }

private:
    Q_NEVER_INLINE void flush() {
        for (const Nanos duration : std::span(m_batch).first(std::exchange(m_count, 0)))
            m_durations.add(duration);
    }

    std::array<Nanos, 256> m_batch{};
    size_t m_count = 0;
    Durations m_durations;
};

} // namespace nsx
