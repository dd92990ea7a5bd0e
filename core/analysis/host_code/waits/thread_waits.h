#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Fills each launching thread's `waits`. All else in `code` must be complete.
void findThreadWaits(const Run& run, HostCode& code);

// The stages of that.

using ThreadWaits = std::vector<ThreadWait>;
/// For each thread, the times in which a GPU waited for its own work.
using HostStalls = By<ThreadId, std::vector<Spans>>;

/// Gives the process's launching threads their recorded waits for the GIL, in order.
void addRecordedGilWaits(const Trace& trace, const Process& process, HostCode& code);
/// Those within `stalls` that the stacks make likely.
ThreadWaits likelyGilWaits(const Trace& trace, const HostCode& code, ThreadId launcher, const Spans& stalls);

/// The parts of `stalls` in which Python's stacks show the thread asleep.
Spans asleepIn(const Trace& trace, const HostCode& code, ThreadId id, const Spans& stalls);
/// Appends the waits for other threads' results, outside the waits that `code` has.
void addResultWaits(const Trace& trace, const HostStalls& stalls, HostCode& code);

} // namespace nsx
