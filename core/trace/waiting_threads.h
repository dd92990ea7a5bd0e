#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// Finds the threads of `process` that launch kernels while another stands still and waits for them, and fills their
/// `waiter` and `waitersRange`. Needs launches and ranges linked.
void linkWaitingThreads(const Process& process, std::vector<Thread>& threads, const std::vector<Rank*>& ranks);

} // namespace nsx
