#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// NVLink traffic of one rank's GPU, in percent of the link's peak.
struct NvlinkUse {
    struct Direction {
        int64_t samples = 0;
        double sum = 0;
        double peak = 0;

        std::optional<double> mean() const { return samples > 0 ? std::optional(sum / double(samples)) : std::nullopt; }
    };
    struct Traffic {
        Direction received;
        Direction sent;
    };
    RankId rank;
    Traffic during; ///< The samples taken while one of its collectives ran.
    Traffic outside;
};

/// For the ranks whose GPUs have NVLink counters.
std::vector<NvlinkUse> nvlinkUse(const Run& run, const std::vector<Spans>& spans);

} // namespace nsx
