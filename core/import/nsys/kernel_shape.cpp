#include "core/import/nsys/kernel_shape.h"

#include "core/base/error.h"
#include "core/import/sqlite/sql_connection.h"

namespace nsx {

std::optional<KernelShape> fetchKernelShape(const Trace& trace, const Rank& rank, Index op) {
    enum { Start, End, GridX, GridY, GridZ, BlockX, BlockY, BlockZ, Registers, StaticShared, DynamicShared };
    const Fields fields = {"start",
                           "end",
                           "gridX",
                           "gridY",
                           "gridZ",
                           "blockX",
                           "blockY",
                           "blockZ",
                           "registersPerThread",
                           "staticSharedMemory",
                           "dynamicSharedMemory"};
    const SourceFile& file = trace.files[trace.processes[rank.process].file];
    std::optional<KernelShape> shape;
    const auto read = [&](const RowBatch& batch) {
        if (batch.size() == 0 || !batch[0].has(GridX))
            return;
        const RowView row = batch[0];
        if (uint64_t(row[End]) - uint64_t(row[Start]) != uint64_t(rank.ops.duration(op)))
            return;
        shape = {{row[GridX], row.valueOr(GridY, 1), row.valueOr(GridZ, 1)},
                 {row.valueOr(BlockX, 1), row.valueOr(BlockY, 1), row.valueOr(BlockZ, 1)},
                 row.valueOr(Registers, 0),
                 double(row.valueOr(StaticShared, 0)) + double(row.valueOr(DynamicShared, 0))};
    };
    try {
        SqlConnection connection(file.databasePath, file.path);
        TableSchema table = {file.kernelTable};
        connection.describe(table);
        const std::vector<TableSchema> tables = connection.tables();
        if (std::any_of(tables.begin(), tables.end(), [&](const TableSchema& real) {
                return real.name.compare(table.name, Qt::CaseInsensitive) == 0;
            }))
            connection.scan(table, fields, read, rank.ops.detail[op]);
    } catch (const Error&) {
        return std::nullopt;
    }
    return shape;
}

} // namespace nsx
