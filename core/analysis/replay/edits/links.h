#pragma once

#include "core/analysis/model/gpu_peaks.h"

namespace nsx {

/// What joins the GPUs of one machine, for all-reduces that were never run.
struct PeerLink {
    QString name; ///< "NVLink at 338 GB/s"
    double gbps = 0;
    double latency = 0; ///< Of an empty all-reduce between two ranks.

    static PeerLink of(const GpuPeaks& gpu);
    static PeerLink withRate(double gbps);
    /// The usual kinds, each by its short name, at whole gigabytes a second.
    static std::vector<PeerLink> usualOnes();
    double allReduceTime(Index ranks, double bytes) const;
};

/// What a pinned copy usually reaches between that GPU and its host.
double usualPinnedGbps(const GpuPeaks& gpu);

} // namespace nsx
