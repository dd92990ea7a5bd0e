#pragma once

#include "core/import/nsys/read_context.h"

namespace nsx {

/// The captured machine's GPUs, and which of them each process's CUDA ordinals stand for.
class GpuCatalog {
public:
    explicit GpuCatalog(const ExportFile& file);

    bool empty() const { return m_adapters.empty() && m_cudaNames.empty(); }
    Gpu gpuOf(int pid, int deviceId) const;

private:
    struct Adapter {
        Gpu gpu;
        int64_t cudaOrdinal;
    };
    std::vector<Adapter> m_adapters;
    std::map<std::pair<int64_t, int64_t>, int> m_gpuByPidAndOrdinal;
    std::map<int64_t, QString> m_cudaNames;
};

/// Names by process key, and by globalTid. Both tables list the whole machine.
std::map<uint64_t, QString> readProcessNames(const ExportFile& file);
std::map<uint64_t, NameId> readThreadNames(const ReadContext& context);

/// Copies named, harmless fields only: an export also holds the environment and the command line.
SourceFile describeExport(const ExportFile& file);

/// The time in the export that its events lie around: 0, unless they count from 1970 or from boot.
Nanos findOrigin(const ExportFile& file);

/// Nanoseconds since 1970 at which the capture began, where the export says.
std::optional<Nanos> readSessionStart(const ExportFile& file);

} // namespace nsx
