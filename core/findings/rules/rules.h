#pragma once

#include "core/findings/inquiry.h"

namespace nsx {

/// What each file defines, as `findNAME`. It adds its findings, if any, and claims their time from the inquiry.
using Rule = void(Inquiry& inquiry, Findings& findings);
/// Made from the list in `core/findings/CMakeLists.txt`.
std::span<Rule* const> rules();

} // namespace nsx
