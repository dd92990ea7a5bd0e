#pragma once

#include "core/base/groups.h"
#include "core/import/nsys/read_context.h"

namespace nsx {

/// A rank as it is read: unsorted, with correlation ids in place of launches.
struct RawRank {
    uint64_t processKey = 0;
    Rank rank;
    bool hasComputed = false;
    Groups<uint16_t> streamSlots; ///< One more than the place in Rank::streams.
    Groups<uint32_t> graphByCorrelation;
};

/// Reads kernels, graph replays, copies and memsets.
class GpuReader {
public:
    /// Adds the names that it gives to copies and graphs, so that `read` need not touch the pool.
    GpuReader(ReadContext& context, NamePool& names);

    std::vector<RawRank> read();

    /// The table that holds the kernels, or nothing.
    static const char* kernelTable(const ExportFile& file);

private:
    RawRank& append(RowView row, Span span, OpKind kind, NameId name, Index detail);
    void appendTransfer(RowView row, Span span, Transfer transfer);
    void readKernels(const char* table);
    void readGraphs();
    void readCopies();

    ReadContext& m_context;
    NameId m_graphName;
    std::vector<NameId> m_transferNames;
    std::vector<RawRank> m_ranks;
    Groups<Index> m_rankSlots; ///< One more than the place in m_ranks.
    int64_t m_bytes = 0;
};

} // namespace nsx
