#pragma once

#include "core/import/pytorch/trace_event.h"
#include "core/trace/trace_builder.h"

namespace nsx {

/// A file holds one process.
constexpr ProcessKey kOnlyProcess = 0;

/// Gathers one file's kernels, copies and allocations. Spans are in the trace's time.
class GpuEvents {
public:
    GpuEvents(const QString& path, NamePool& names, Sketch* sketch) : m_ranks(path, names, sketch) {}

    void addKernel(const TraceEvent& event, Span span, NameId name);
    void addTransfer(const TraceEvent& event, Span span, std::string_view name);
    void addAllocation(const TraceEvent& event, Nanos time);
    /// Until 2026 only its launch shows that a kernel is a graph's.
    void noteGraphLaunch(Index correlation) { m_graphLaunches[correlation]; }

    /// Fills the draft's ranks, but for their GPUs, and its kernels' shapes.
    void finish(FileDraft& draft);

private:
    struct Sample {
        Nanos time;
        double change;
        TraceEvent::Allocation totals;
    };
    using ShapeKey = std::tuple<std::array<int64_t, 3>, std::array<int64_t, 3>, int64_t, double>;

    void markGraphKernels(RankDraft& draft);
    static void addMemory(std::vector<Sample>& samples, RankDraft& draft);

    RankDrafts m_ranks;
    std::map<ShapeKey, Index> m_shapePlaces;
    std::vector<KernelShape> m_shapes;
    Groups<uint32_t> m_graphLaunches;     ///< By correlation id: the graph's id, or 0 where the file has none.
    Groups<std::vector<Sample>> m_memory; ///< By device.
};

} // namespace nsx
