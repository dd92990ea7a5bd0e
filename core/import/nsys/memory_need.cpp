#include "core/import/nsys/memory_need.h"

namespace nsx {

int64_t memoryNeed(const ExportFile& file, bool withTimeline, std::optional<Span> span) {
    struct Cost {
        const char* table;
        int64_t analysed; ///< Bytes a row: its columns, and its share of the ledger.
        int64_t drawn;    ///< What the timeline adds.
        const char* time = "start";
    };
    constexpr auto costs = std::to_array<Cost>({{"CUPTI_ACTIVITY_KIND_KERNEL", 48, 8},
                                                {"CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL", 48, 8},
                                                {"CUPTI_ACTIVITY_KIND_GRAPH_TRACE", 70, 10},
                                                {"CUPTI_ACTIVITY_KIND_MEMCPY", 70, 10},
                                                {"CUPTI_ACTIVITY_KIND_MEMSET", 70, 10},
                                                {"CUPTI_ACTIVITY_KIND_RUNTIME", 19, 4},
                                                {"CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", 48, 0, nullptr},
                                                {"CUPTI_ACTIVITY_KIND_CUDA_EVENT", 48, 0, nullptr},
                                                {"NVTX_EVENTS", 40, 30},
                                                {"OSRT_API", 13, 6},
                                                {"CUBLAS_EVENTS", 13, 6},
                                                {"CUDNN_EVENTS", 13, 6},
                                                {"CUDA_GPU_MEMORY_USAGE_EVENTS", 48, 8},
                                                {"COMPOSITE_EVENTS", 48, 30},
                                                {"SAMPLING_CALLCHAINS", 24, 16, nullptr},
                                                {"CUDA_CALLCHAINS", 24, 0, nullptr},
                                                {"OSRT_CALLCHAINS", 24, 0, nullptr},
                                                {"GPU_METRICS", 16, 8, "timestamp"},
                                                {"StringIds", 120, 0, nullptr}});
    int64_t bytes = 0;
    for (const Cost& cost : costs) {
        int64_t rows = 0;
        if (span && cost.time)
            file.forEachRow(cost.table, {cost.time}, [&](RowView row) { rows += span->contains(row[0]) ? 1 : 0; });
        else
            rows = file.estimateRows(cost.table);
        bytes += rows * (cost.analysed + (withTimeline ? cost.drawn : 0));
    }
    return bytes;
}

} // namespace nsx
