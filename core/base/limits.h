#pragma once

#include "core/base/message.h"

#include <cstddef>
#include <cstdint>

// Far above real use. They bound the time and memory that a damaged or hostile file can cost.

namespace nsx::limits {

constexpr size_t kTextBytes = size_t(1) << 20;
constexpr int64_t kTextFileBytes = int64_t(256) << 20;
/// One event of a JSON trace, or what stands before or after them all.
constexpr size_t kEventBytes = size_t(64) << 20;
constexpr int kJsonDepth = 64;
constexpr size_t kNesting = 10'000;
constexpr size_t kRanks = 4'096;
constexpr size_t kThreads = 65'535;
constexpr size_t kTables = 10'000;
constexpr size_t kSweepRuns = 1'000;
constexpr size_t kStreams = 65'535;
/// Larger sizes count as unknown.
constexpr int64_t kTransferBytes = int64_t(1) << 42;
/// All durations and sizes of one table together, so that no total can overflow.
constexpr int64_t kTableSum = int64_t(1) << 59;

/// Throws an Error, which names the trace at `path`, where its `count` of `what` is over `limit`.
void requireAtMost(const QString& path, size_t count, size_t limit, const Message& what);

} // namespace nsx::limits
