#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>

// Every call that differs between operating systems stands behind this header.

namespace nsx::platform {

bool isTerminal(FILE* stream);

/// The bytes that this process may still use, by the machine, its control group and its own limits. Nothing where that
/// cannot be told.
std::optional<int64_t> availableMemory();
/// Has large blocks go back to the system when they are freed. glibc otherwise learns to keep them, a pile a thread.
void returnLargeBlocks();
/// The most that it has had resident; 0 where that cannot be told.
int64_t peakMemory();

/// Starts fetching `address` into the processor's cache, where the compiler has a way to ask for that.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace nsx::platform
