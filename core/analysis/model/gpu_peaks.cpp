#include "core/analysis/model/gpu_peaks.h"

#include "core/base/files/text_file.h"
#include "core/base/json.h"

#include <QRegularExpression>

namespace nsx {

GpuPeaks::GpuPeaks(const Gpu& gpu, const ModelOptions& options)
    : m_gbps(options.peakGbps ? options.peakGbps : gpu.peakGbps), m_givenTflops(options.peakTflops) {
    static const Json table = parseJsonObject(readTextFile(":/gpu_peaks.json"), ":/gpu_peaks.json");
    for (const Json& entry : table["gpus"]) {
        if (!gpu.name.contains(QRegularExpression(entry["match"].get<QString>())))
            continue;
        m_gbps = m_gbps.value_or(entry["gbps"].get<double>());
        entry["tflops"].get_to(m_tflops);
        m_pcieGeneration = entry["pcie"].get<int>();
        if (entry.contains("nvlink_gbps") && !gpu.name.contains("PCIE"))
            m_nvlinkGbps = entry["nvlink_gbps"].get<double>();
        break;
    }
}

std::optional<double> GpuPeaks::tflops(NumberType type) const {
    const auto found = m_tflops.find(numberTypeKey(type));
    return m_givenTflops || found == m_tflops.end() ? m_givenTflops : std::optional(found->second);
}

} // namespace nsx
