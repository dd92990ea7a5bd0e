#pragma once

#include "core/analysis/analysis.h"
#include "core/findings/finding.h"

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
    QString caveat; ///< Why all of it may be wrong. It is shown first, and is also the first warning.

    /// An empty `doubt` is none.
    void setCaveat(const QString& doubt, QStringList& warnings) {
        caveat = doubt;
        if (!doubt.isEmpty())
            warnings.prepend(doubt);
    }
    /// What remains to be shown of `warnings`.
    QStringList withoutCaveat(QStringList warnings) const {
        warnings.removeAll(caveat);
        return warnings;
    }
};

Verdict verdictOn(const Analysis& analysis, const Findings& findings, const Opportunities& opportunities);

/// "2 × NVIDIA H200", or "2 ranks on 1 × NVIDIA H200".
QString describeHardware(const Run& run);

} // namespace nsx
