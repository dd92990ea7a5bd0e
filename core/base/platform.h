#pragma once

#include <cstdio>

// Every call that differs between operating systems stands behind this header.

namespace nsx::platform {

bool isTerminal(FILE* stream);

} // namespace nsx::platform
