#include "core/analysis/replay/edits/links.h"

#include "core/base/format.h"
#include "core/base/text.h"

namespace nsx {
namespace {

/// Of a link's nominal rate, after its protocol.
constexpr double kReachedShare = 0.75;
/// Faster than PCIe 5 is NVLink.
constexpr double kFastestPcie = 64;

double nominalPcieGbps(const GpuPeaks& gpu) {
    return 2 << gpu.pcieGeneration().value_or(4);
}

} // namespace

PeerLink PeerLink::withRate(double gbps) {
    return {fill("a link of %1 GB/s", formatNumber(gbps)), gbps, (gbps > kFastestPcie ? 8.0 : 25.0) * kMicrosecond};
}

PeerLink PeerLink::of(const GpuPeaks& gpu) {
    // The table has the common cards without NVLink. One that it lacks is likelier a new one for the data centre.
    constexpr double kHoppersNvlink = 450;
    const bool isKnown = gpu.pcieGeneration().has_value();
    PeerLink link =
        withRate(kReachedShare * (isKnown ? gpu.nvlinkGbps().value_or(nominalPcieGbps(gpu)) : kHoppersNvlink));
    link.name = fill(!isKnown           ? "an H100's NVLink at %1 GB/s, as this GPU's link is not known"
                     : gpu.nvlinkGbps() ? "NVLink at %1 GB/s"
                                        : "PCIe at %1 GB/s",
                     formatNumber(link.gbps));
    return link;
}

std::vector<PeerLink> PeerLink::usualOnes() {
    std::vector<PeerLink> links;
    for (const auto& [name, nominal] :
         {std::pair("PCIe 4", 32), {"PCIe 5", 64}, {"NVLink 3", 300}, {"NVLink 4", 450}, {"NVLink 5", 900}})
        links.emplace_back(withRate(std::round(kReachedShare * nominal))).name = name;
    return links;
}

/// Each rank sends the message twice, less its own part, and each doubling of the ranks adds half the latency.
double PeerLink::allReduceTime(Index ranks, double bytes) const {
    return latency * (1 + std::log2(ranks)) / 2 + 2 * bytes * (ranks - 1) / ranks / gbps;
}

double usualPinnedGbps(const GpuPeaks& gpu) {
    return kReachedShare * nominalPcieGbps(gpu);
}

} // namespace nsx
