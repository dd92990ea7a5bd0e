#pragma once

#include "core/analysis/model/model_inputs.h"
#include "core/trace/trace.h"

namespace nsx {

/// The most that one GPU can do: as the user says, else as the trace does, else by resources/gpu_peaks.json.
class GpuPeaks {
public:
    GpuPeaks(const Gpu& gpu, const ModelOptions& options);

    /// Bytes a nanosecond.
    std::optional<double> gbps() const { return m_gbps; }
    /// Of dense matrix products.
    std::optional<double> tflops(NumberType type) const;

    /// Its link to the host, and to the other GPUs where it has NVLink, in one direction.
    std::optional<int> pcieGeneration() const { return m_pcieGeneration; }
    std::optional<double> nvlinkGbps() const { return m_nvlinkGbps; }

private:
    std::optional<int> m_pcieGeneration;
    std::optional<double> m_nvlinkGbps;
    std::optional<double> m_gbps;
    std::optional<double> m_givenTflops;
    std::map<std::string, double> m_tflops;
};

/// From TFLOP/s to operations a nanosecond.
constexpr double kFlopsANanosecond = 1e3;

} // namespace nsx
