#pragma once

#include "core/trace/stacks.h"

namespace nsx {

/// One of Python's frames, as the profiler names it.
struct NamedFrame {
    NameId name; ///< Fit to be shown: without a home folder, and without an object's address.
    FrameId frame;
};

/// Reads "engine.py(63): detokenize", "<built-in function sleep>" and "<built-in method item of Tensor object at 0x1>".
NamedFrame readFrameName(const std::string& text, NamePool& names, StackTree& stacks);

} // namespace nsx
