#pragma once

#include "core/analysis/analysis.h"
#include "core/findings/finding.h"

namespace nsx {

/// The usual suspects that no finding blames, and that stay too small for one on every rank; each with its mean share.
QString ruledOut(const Analysis& analysis, const Findings& findings);

} // namespace nsx
