#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <system_error>

// Every call that differs between operating systems stands behind this header.

namespace nsx::platform {

bool isTerminal(FILE* stream);
/// Makes Windows' console read what is printed as UTF-8, until the program exits. Other terminals follow the locale.
void prepareConsole();

/// The bytes that this process may still use, by the machine, its control group and its own limits. Nothing where that
/// cannot be told.
std::optional<int64_t> availableMemory();
/// Call it before any thread starts. Large blocks then go back to the system when they are freed, and under `ulimit -v`
/// threads reserve little.
void tuneMemory();
/// How many threads `ulimit -v` leaves room for.
int mostThreads();
/// The most that it has had resident.
int64_t peakMemory();

/// Waits until what was written to the file is on the disk. A network file system may report a full quota only here.
std::error_code syncToDisk(int descriptor);

/// When Ctrl+C or a signal to stop arrives, calls `lastWork` on a thread of its own, and then lets the signal end the
/// program. A signal that was being ignored, as under nohup, stays so.
void beforeTermination(std::function<void()> lastWork);

/// Has the system provide that memory now, where it can, instead of a page at a time when it is first written.
void prefault(void* start, size_t bytes);

/// Starts fetching `address` into the processor's cache, where the compiler has a way to ask for that.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace nsx::platform
