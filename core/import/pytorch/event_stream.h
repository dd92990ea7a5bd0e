#pragma once

#include "core/base/progress.h"
#include "core/import/pytorch/trace_event.h"

#include <functional>

namespace nsx {

/// What a pass over a file found beside its events.
struct StreamSummary {
    std::string keys; ///< The text before the list of events, and that after it.
    int64_t invalid = 0;
    bool isCutShort = false;
};

using TakeBlock = std::function<void(const EventBlock&)>;

/// Text and its parsed form then stay in a core's own cache.
constexpr size_t kBlockBytes = size_t(256) << 10;

/// Hands a file's events to `take`, a block at a time and in their order. While one core reads or unpacks, and one
/// is in `take`, the others parse; only a few blocks exist at a time. It advances `progress` by the bytes of text.
StreamSummary streamEvents(const QString& path, Progress& progress, const TakeBlock& take,
                           size_t blockBytes = kBlockBytes);

} // namespace nsx
