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

RankDrafts::Place placeOf(RowView row, Span span) {
    return {processKey(row[GlobalPid]), low24Bits(uint64_t(row.valueOr(DeviceId, 0))),
            row.valueOr(StreamId, kUnknownStream), correlationOf(row[CorrelationId]), span};
}

void readKernels(ReadContext& context, const char* table, RankDrafts& ranks) {
    enum { DemangledName = FirstOwnField, ShortName, GraphNodeId, GridX, GridY, GridZ };
    const Fields fields = withCommon({"demangledName", "shortName", "graphNodeId", "gridX", "gridY", "gridZ"});
    context.forEachEvent(table, fields, [&](RowView row, Span span) {
        NameId name = context.nameOf(row[DemangledName]);
        if (name == context.unknownName)
            name = context.nameOf(row[ShortName]);
        const Index rowId = uint64_t(row.rowId()) < kNone ? Index(row.rowId()) : kNone;
        RankDrafts::Place place = placeOf(row, span);
        place.grid = RankDrafts::gridDigest(row.valueOr(GridX, 0), row.valueOr(GridY, 0), row.valueOr(GridZ, 0));
        // A node's id has its graph's in the upper half.
        if (const auto node = uint64_t(row.valueOr(GraphNodeId, 0)); node != 0)
            ranks.addGraphKernel(place, name, rowId, highOf(node));
        else
            ranks.addKernel(place, name, rowId);
    });
}

void readGraphs(ReadContext& context, RankDrafts& ranks) {
    enum { GraphId = FirstOwnField };
    context.forEachEvent("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", withCommon({"graphId"}), [&](RowView row, Span span) {
        ranks.addGraph(placeOf(row, span), uint32_t(row.valueOr(GraphId, 0)));
    });
}

void readCopies(ReadContext& context, RankDrafts& ranks) {
    enum { Bytes = FirstOwnField, Kind, SourceKind, DestinationKind };
    const Fields copyFields = withCommon({"bytes", "copyKind", "srcKind", "dstKind"});
    context.forEachEvent("CUPTI_ACTIVITY_KIND_MEMCPY", copyFields, [&](RowView row, Span span) {
        const CopyKind kind =
            uint64_t(row[Kind]) < uint64_t(CopyKind::Memset) ? CopyKind(row[Kind]) : CopyKind::Unknown;
        ranks.addTransfer(placeOf(row, span), {row[Bytes], kind, hostMemoryOf(row[SourceKind], row[DestinationKind])});
    });
    context.forEachEvent("CUPTI_ACTIVITY_KIND_MEMSET", withCommon({"bytes"}), [&](RowView row, Span span) {
        ranks.addTransfer(placeOf(row, span), {row[Bytes], CopyKind::Memset});
    });
}

} // namespace

const char* kernelTableAmong(const std::vector<TableSchema>& tables) {
    for (const char* name : {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL"}) {
        if (findTable(tables, name))
            return name;
    }
    return nullptr;
}

std::optional<Nanos> lastKernelStart(const ReadContext& context) {
    const char* table = kernelTableAmong(context.file.tables());
    const int64_t start = table ? context.file.lastValue(table, "start") : kNull;
    const std::optional<Span> span = context.clock().span(start, start);
    return span ? std::optional(span->start) : std::nullopt;
}

void readOperations(ReadContext& context, RankDrafts& ranks) {
    if (const char* table = kernelTableAmong(context.file.tables()))
        readKernels(context, table, ranks);
    readGraphs(context, ranks);
    readCopies(context, ranks);
}

} // namespace nsx
