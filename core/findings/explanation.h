#pragma once

#include "core/analysis/analysis.h"

namespace nsx {

/// A figure shown large, above its caption.
struct KeyFigure {
    QString value;
    QString caption;
};

/// The answer in brief, as prose.
struct Verdict {
    QString headline;
    QString outlook; ///< What a fix would give.
    QString context; ///< The hardware, the steps, and what was left out.
    std::vector<KeyFigure> figures;
};

/// All that we say of one run in one analysis window.
struct Explanation {
    Analysis analysis;
    Verdict verdict;
    QStringList warnings;
};
using ExplanationPtr = std::shared_ptr<const Explanation>;

/// Throws an Error where the chosen span lies outside the capture.
ExplanationPtr explain(const RunPtr& run, const WindowChoice& choice);

} // namespace nsx
