#pragma once

#include "core/findings/inquiry.h"

// One file a rule. Each adds its findings, if any, and claims their time from the inquiry.

namespace nsx {

using Findings = std::vector<Finding>;

void findPipelineBubble(Inquiry& inquiry, Findings& findings);
void findStraggler(Inquiry& inquiry, Findings& findings);
void findImbalance(Inquiry& inquiry, Findings& findings);
void findCommBound(Inquiry& inquiry, Findings& findings);
void findLaunchBound(Inquiry& inquiry, Findings& findings);
void findHostBound(Inquiry& inquiry, Findings& findings);
void findSyncStall(Inquiry& inquiry, Findings& findings);
void findAllocStall(Inquiry& inquiry, Findings& findings);
void findLoadStall(Inquiry& inquiry, Findings& findings);
void findCopyBound(Inquiry& inquiry, Findings& findings);
void findSlowSteps(Inquiry& inquiry, Findings& findings);
void findGpuBound(Inquiry& inquiry, Findings& findings);

/// Turns `finding` into `slow_steps` where under a quarter of the steps hold most of `loss`. `cause` completes
/// "they lose 25 ms each ...".
bool describeSlowSteps(const Inquiry& inquiry, const Loss& loss, const QString& cause, Finding& finding);

} // namespace nsx
