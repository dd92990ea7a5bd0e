#pragma once

#include "core/analysis/run.h"

// A function goes by its name or, where that is not enough, by NAME@FILE, with as much of the path's end as is needed.
// Where frames give a function's first line, NAME@FILE:LINE tells it from others in that file.

namespace nsx {

std::vector<FunctionId> functionsNamed(const Run& run, const QString& text);
/// The shortest text that stands for this function alone, and for no range.
QString uniqueNameOf(const Run& run, FunctionId function);

/// The stacks that have a frame of one of `functions`.
StackSet stacksWithin(const Run& run, const std::vector<FunctionId>& functions);
/// Those in which one of them is the innermost frame that can be blamed.
StackSet stacksOwnedBy(const Run& run, const std::vector<FunctionId>& functions);

} // namespace nsx
