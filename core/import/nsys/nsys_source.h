#pragma once

#include "core/trace/source.h"

namespace nsx {

/// Holds all advice on the flags of `nsys profile`.
const Source& nsysSource();

} // namespace nsx
