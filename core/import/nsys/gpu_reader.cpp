#include "core/import/nsys/gpu_reader.h"

namespace nsx {
namespace {

/// Every table of operations starts with these fields.
enum Common { OpStart, OpEnd, GlobalPid, DeviceId, StreamId, CorrelationId, FirstOwnField };

Fields withCommon(const Fields& own) {
    Fields fields = {"start", "end", "globalPid", "deviceId", "streamId", "correlationId"};
    fields.insert(fields.end(), own.begin(), own.end());
    return fields;
}

HostMemory hostMemoryOf(int64_t sourceKind, int64_t destinationKind) {
    constexpr int64_t kPageable = 0;
    constexpr int64_t kPinned = 1;
    if (sourceKind == kPageable || destinationKind == kPageable)
        return HostMemory::Pageable;
    return sourceKind == kPinned || destinationKind == kPinned ? HostMemory::Pinned : HostMemory::NotInvolved;
}

} // namespace

GpuReader::GpuReader(ReadContext& context, NamePool& names)
    : m_context(context), m_graphName(names.intern("CUDA graph")) {
    for (int kind = 0; kind <= int(CopyKind::Memset); ++kind)
        m_transferNames.push_back(names.intern(transferName(CopyKind(kind))));
}

const char* GpuReader::kernelTable(const ExportFile& file) {
    for (const char* table : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL"}) {
        if (file.table(table))
            return table;
    }
    return nullptr;
}

std::vector<RawRank> GpuReader::read() {
    if (const char* table = kernelTable(m_context.file))
        readKernels(table);
    readGraphs();
    readCopies();
    return std::move(m_ranks);
}

RawRank& GpuReader::append(RowView row, Span span, OpKind kind, NameId name, Index detail) {
    const uint64_t process = processKey(row[GlobalPid]);
    const int device = low24Bits(uint64_t(row.valueOr(DeviceId, 0)));
    Index& slot = m_rankSlots[process << 24 | uint64_t(device)];
    if (slot == 0) [[unlikely]] {
        m_context.requireAtMost(m_ranks.size() + 1, limits::kRanks, Message::tr("ranks"));
        m_ranks.push_back({.processKey = process, .rank = {.deviceId = device}});
        slot = Index(m_ranks.size());
    }
    RawRank& raw = m_ranks[slot - 1];

    const int64_t streamId = row.valueOr(StreamId, 0);
    uint16_t& stream = raw.streamSlots[uint64_t(streamId)];
    if (stream == 0) [[unlikely]] {
        m_context.requireAtMost(raw.rank.streams.size() + 1, limits::kStreams, Message::tr("streams in one rank"));
        raw.rank.streams.push_back(streamId);
        stream = uint16_t(raw.rank.streams.size());
    }

    Operations& ops = raw.rank.ops;
    ops.append(span, name);
    ops.kind.append(kind);
    ops.stream.append(uint16_t(stream - 1));
    ops.launch.append(correlationOf(row[CorrelationId]));
    ops.detail.append(detail);
    raw.hasComputed |= kind <= OpKind::Graph;
    return raw;
}

void GpuReader::readKernels(const char* table) {
    enum { DemangledName = FirstOwnField, ShortName, GraphNodeId };
    m_context.forEachEvent(
        table, withCommon({"demangledName", "shortName", "graphNodeId"}), [&](RowView row, Span span) {
            NameId name = m_context.strings[row[DemangledName]];
            if (name == kNoName)
                name = m_context.nameOf(row[ShortName]);
            const auto node = uint64_t(row.valueOr(GraphNodeId, 0));
            const Index rowId = uint64_t(row.rowId()) < kNone ? Index(row.rowId()) : kNone;
            RawRank& raw = append(row, span, node != 0 ? OpKind::GraphKernel : OpKind::Kernel, name, rowId);
            if (node != 0) {
                // A node's id has its graph's in the upper half. With child graphs the largest stands for all.
                uint32_t& graph = raw.graphByCorrelation[raw.rank.ops.launch.back()];
                graph = std::max(graph, highOf(node));
            }
        });
}

void GpuReader::readGraphs() {
    enum { GraphId = FirstOwnField };
    m_context.forEachEvent("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", withCommon({"graphId"}), [&](RowView row, Span span) {
        RawRank& raw = append(row, span, OpKind::Graph, m_graphName, kNone);
        raw.graphByCorrelation[raw.rank.ops.launch.back()] = uint32_t(row.valueOr(GraphId, 0));
    });
}

void GpuReader::appendTransfer(RowView row, Span span, Transfer transfer) {
    if (transfer.bytes < 0 || transfer.bytes > limits::kTransferBytes || m_bytes > limits::kTableSum)
        transfer.bytes = 0;
    m_bytes += transfer.bytes;
    const OpKind kind = transfer.kind == CopyKind::Memset ? OpKind::Memset : OpKind::Copy;
    Rank& rank = append(row, span, kind, m_transferNames[size_t(transfer.kind)], kNone).rank;
    rank.ops.detail.back() = Index(rank.transfers.size());
    rank.transfers.push_back(transfer);
}

void GpuReader::readCopies() {
    enum { Bytes = FirstOwnField, Kind, SourceKind, DestinationKind };
    m_context.forEachEvent("CUPTI_ACTIVITY_KIND_MEMCPY", withCommon({"bytes", "copyKind", "srcKind", "dstKind"}),
                           [&](RowView row, Span span) {
                               const bool isKnown = uint64_t(row[Kind]) < uint64_t(CopyKind::Memset);
                               appendTransfer(row, span,
                                              {row[Bytes], isKnown ? CopyKind(row[Kind]) : CopyKind::Unknown,
                                               hostMemoryOf(row[SourceKind], row[DestinationKind])});
                           });
    m_context.forEachEvent("CUPTI_ACTIVITY_KIND_MEMSET", withCommon({"bytes"}), [&](RowView row, Span span) {
        appendTransfer(row, span, {row[Bytes], CopyKind::Memset});
    });
}

} // namespace nsx
