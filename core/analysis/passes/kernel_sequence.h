#pragma once

#include "core/analysis/names/name_traits.h"

namespace nsx {

/// The kernels and whole graphs of one process in order, on all its GPUs. Positions count these only. 8 bytes each.
class KernelSequence {
public:
    struct Kernel {
        EventId op;
        uint16_t rank; ///< Into `ranks()`.
        /// Hint::Backward for all that a backward pass launches, whatever its name.
        Hint hint;
        /// On the busiest GPU. A process may run the same layers on several, and they must count once.
        bool isOnLead : 1;
        /// Launched by a thread that also feeds that GPU, so that its place among that GPU's kernels is no chance.
        bool isInStep : 1;
        bool followsSync : 1;
        bool startsReplay : 1;
    };

    /// `ranks` belong to one process.
    KernelSequence(const Trace& trace, const NameTraits& traits, std::vector<RankId> ranks);
    /// Only one rank's operations from `first` until `last`.
    KernelSequence(const Trace& trace, const NameTraits& traits, RankId rank, EventId first, EventId last);
    /// Sets `followsSync`, which costs a pass over all calls.
    void markSyncs();
    void setHint(size_t position, Hint hint) { m_kernels[position].hint = hint; }

    const Trace& trace() const { return m_trace; }
    const NameTraits& traits() const { return m_traits; }
    const std::vector<RankId>& ranks() const { return m_ranks; }
    /// Those that launch kernels on the busiest GPU.
    const std::vector<ThreadId>& threads() const { return m_threads; }
    /// Whether a backward pass can be told from the layers in it: by its thread, a loss or an optimizer.
    bool isBackwardClear() const { return m_isBackwardClear; }
    size_t size() const { return m_kernels.size(); }
    const Kernel& operator[](size_t position) const { return m_kernels[position]; }
    const Operations& opsOf(size_t position) const { return *m_ops[m_kernels[position].rank]; }

    NameId name(size_t position) const { return opsOf(position).name[m_kernels[position].op]; }
    /// Kernels with one name and one grid do the same job.
    uint64_t symbol(size_t position) const {
        return uint64_t(name(position)) << 16 | opsOf(position).grid[m_kernels[position].op];
    }
    Span span(size_t position) const { return opsOf(position).workSpan(m_kernels[position].op); }
    Nanos launchTime(size_t position) const { return m_trace.launchTime(opsOf(position), m_kernels[position].op); }
    /// The time since the kernel before it ended.
    Nanos gapBefore(size_t position) const {
        return position == 0 ? 0 : std::max<Nanos>(0, span(position).start - span(position - 1).end);
    }
    /// The id of the graph whose replay starts there.
    uint32_t graphAt(size_t position) const;

private:
    void addKernels(uint16_t rank, EventId first, EventId last);
    void markDirections();
    bool markThreads();
    void markBackwardPasses();

    const Trace& m_trace;
    const NameTraits& m_traits;
    std::vector<RankId> m_ranks;
    std::vector<const Operations*> m_ops; ///< Of each of those.
    std::vector<ThreadId> m_threads;
    Column<Kernel> m_kernels;
    bool m_isBackwardClear = false;
};

} // namespace nsx
