#pragma once

#include "core/base/containers/id.h"

namespace nsx {

/// Into Trace::devices. It is not the number that people call the rank by.
using RankId = Id<struct RankTag>;
/// Into Trace::threads. Every operation stores one, so it is short.
using ThreadId = Id<struct ThreadTag, uint16_t>;
/// Into one list of Events.
using EventId = Id<struct EventTag>;
/// Into a NamePool.
using NameId = Id<struct NameTag>;
/// Into any other list, such as files, processes or lanes.
using Index = uint32_t;

} // namespace nsx
