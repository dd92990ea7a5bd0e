#pragma once

#include "core/findings/plan.h"
#include "core/findings/verdict.h"

namespace nsx {

/// All that we say of one run in one analysis window.
struct Explanation {
    Analysis analysis;
    std::vector<Finding> findings; ///< By recoverable time.
    Opportunities opportunities;   ///< By gain.
    Plan plan;
    Verdict verdict;
    QString ruledOut;
    QStringList warnings;
};
using ExplanationPtr = std::shared_ptr<const Explanation>;

/// Throws an Error as `analyse` does.
ExplanationPtr explain(const RunPtr& run, const WindowChoice& choice);
/// The same for what `outlineOf` gave.
ExplanationPtr explain(Analysis outline);

} // namespace nsx
