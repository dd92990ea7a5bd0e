#pragma once

#include "core/base/containers/groups.h"
#include "core/base/limits.h"
#include "core/trace/sketch.h"
#include "core/trace/trace.h"

namespace nsx {

/// Tells one file's processes apart, and gives their order. It has at most 40 bits.
using ProcessKey = uint64_t;

/// A rank as it is read: unsorted, with correlation ids in place of launches.
struct RankDraft {
    ProcessKey process = 0;
    Rank rank;
    bool hasComputed = false;
    Groups<uint32_t> graphByCorrelation;
    std::vector<Counter> memory;         ///< Its device memory over time.
    std::vector<Nanos> droppedDurations; ///< Of the kernels that their streams contradict.
    Groups<uint16_t> streamSlots;        ///< One more than the place in Rank::streams.
};

/// Sorts one file's GPU operations, which may come in any order, into ranks and streams. Adding one is O(1).
class RankDrafts {
public:
    /// What every operation has.
    struct Place {
        ProcessKey process = 0;
        int device = 0; ///< CUDA's ordinal in that process, under 2^24.
        int64_t stream = kUnknownStream;
        Index correlation = kNone; ///< That of the call that launched it.
        Span span;
        uint16_t grid = 0; ///< From `gridDigest`.
    };

    /// Equal for equal grids, and nearly always different for others.
    static uint16_t gridDigest(int64_t x, int64_t y, int64_t z) {
        constexpr uint64_t kMixer = 0x9e3779b97f4a7c15U;
        return uint16_t(((uint64_t(x) * kMixer + uint64_t(y)) * kMixer + uint64_t(z)) * kMixer >> 48);
    }

    /// Adds the names of copies and graphs to `names` at once, so that another thread may use the pool afterwards.
    /// Errors name `path`.
    RankDrafts(QString path, NamePool& names, Sketch* sketch = nullptr);

    /// `detail` is what the Source needs to find the kernel again.
    void addKernel(const Place& place, NameId name, Index detail = kNone) { add(place, OpKind::Kernel, name, detail); }
    /// With child graphs, the largest `graph` of a launch stands for all.
    void addGraphKernel(const Place& place, NameId name, Index detail, uint32_t graph);
    /// A replay that was traced without its kernels.
    void addGraph(const Place& place, uint32_t graph);
    /// A size that cannot be true counts as unknown.
    void addTransfer(const Place& place, Transfer transfer);

    std::vector<RankDraft> take();

private:
    /// Sets m_last, and adds the rank or the stream where it is new.
    void lookUp(const Place& place);
    RankDraft& add(const Place& place, OpKind kind, NameId name, Index detail);

    QString m_path;
    Sketch* m_sketch;
    NameId m_graphName;
    std::vector<NameId> m_transferNames;
    std::vector<RankDraft> m_ranks;
    Groups<Index> m_rankSlots; ///< One more than the place in m_ranks.
    /// Where the last operation went, as the next one mostly does.
    struct {
        uint64_t rankKey = 0;
        int64_t streamId = 0;
        RankDraft* draft = nullptr;
        uint16_t stream = 0;
    } m_last;
    int64_t m_bytes = 0;
};

} // namespace nsx
