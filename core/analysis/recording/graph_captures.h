#pragma once

#include "core/analysis/names/name_traits.h"

namespace nsx {

/// When some stream of the process was being captured, so that launches on any thread may have gone into a graph.
Spans graphCaptures(const Trace& trace, const NameTraits& traits, const Process& process);

} // namespace nsx
