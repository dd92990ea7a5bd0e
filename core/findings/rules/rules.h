#pragma once

#include "core/findings/inquiry.h"

namespace nsx {

using Findings = std::vector<Finding>;

/// What each file defines, as `findNAME`. It adds its findings, if any, and claims their time from the inquiry.
using Rule = void(Inquiry& inquiry, Findings& findings);
/// Made from the list in `core/findings/CMakeLists.txt`.
std::span<Rule* const> rules();

/// Turns `finding` into `slow_steps` where a few steps hold most of `loss`. `cause` completes
/// "they lose 25 ms each ...".
bool describeSlowSteps(const Inquiry& inquiry, const Loss& loss, const QString& cause, Finding& finding);

} // namespace nsx
