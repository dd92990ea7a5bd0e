#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// The rank's Account::waitBehindHost. Needs all ranks' ledgers and stalls.
std::vector<Stall> waitsBehindHosts(const Run& run, RankId rank);

} // namespace nsx
