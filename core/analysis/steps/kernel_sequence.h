#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// One rank's kernels and whole graphs in order, with what a search for repetition needs. Positions count these only.
class KernelSequence {
public:
    KernelSequence(const Run& run, const Rank& rank);

    const Rank& rank() const { return m_rank; }
    size_t size() const { return m_entries.size(); }
    EventId op(size_t position) const { return m_entries[position].op; }
    size_t positionOf(EventId wanted) const;
    NameId name(size_t position) const { return m_rank.ops.name[op(position)]; }
    bool isInGraph(size_t position) const { return m_rank.ops.kind[op(position)] != OpKind::Kernel; }

    /// Kernel time from `first` up to `last`.
    Nanos time(size_t first, size_t last) const { return timeBefore(last) - timeBefore(first); }
    /// Whether the host synchronized between launching `first` and launching `last`.
    bool hasSync(size_t first, size_t last) const {
        return m_entries[last].syncsBefore != m_entries[first].syncsBefore;
    }
    /// The time since the kernel before it ended.
    Nanos gapBefore(size_t position) const;

    struct Stretch {
        size_t first = 0;
        size_t last = 0;
        size_t startUpEnd = 0; ///< Where the last graph instantiation before it was.
    };
    /// The one with the most kernel time, between graph instantiations and gaps of a second: loading weights repeats
    /// too.
    Stretch mainStretch() const;

private:
    struct Entry {
        EventId op;
        uint32_t syncsBefore;
        Nanos timeThrough;
    };
    Nanos timeBefore(size_t position) const { return position == 0 ? 0 : m_entries[position - 1].timeThrough; }

    const Rank& m_rank;
    Column<Entry> m_entries;
    std::vector<size_t> m_afterInstantiation;
};

} // namespace nsx
