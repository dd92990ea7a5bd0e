#pragma once

#include "core/findings/explanation.h"
#include "core/report/document.h"

namespace nsx {

/// For a page's reader, who may never have seen a trace.
constexpr const char* kWordsForNewcomers =
    "A step is one pass through the model: a decode step gives each request one more token, and a prefill reads a "
    "prompt. A rank is one GPU's share of the job, and a kernel is one piece of its work. The host is the CPU that "
    "feeds the GPUs. Transfer is data moving between GPUs, as in an all-reduce, and waiting is for a GPU that is late.";
constexpr const char* kNoTokens =
    "Tokens a second a GPU are not known: that takes an engine's step labels or `--tokens`, and all of a job's ranks.";

/// The warnings, the findings and the opportunities.
void addSummarySections(Document& document, const Explanation& explanation);

} // namespace nsx
