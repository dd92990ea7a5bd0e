#pragma once

#include "core/findings/inquiry.h"

namespace nsx {

/// Turns `finding` into `slow_steps` where a few steps hold most of `loss`. `cause` completes
/// "they lose 25 ms each ...".
bool describeSlowSteps(const Inquiry& inquiry, const Loss& loss, const QString& cause, Finding& finding);

/// The steps that lose about what the step with the median lost nanosecond does, or more, in order. None unless they
/// are few and hold most of the loss.
std::vector<size_t> slowPlaces(const Loss& loss);

} // namespace nsx
