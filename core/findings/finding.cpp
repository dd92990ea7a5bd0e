#include "core/findings/finding.h"

namespace nsx {

Statement Finding::improvement() const {
    const QString what = !cost.kind           ? "this span"
                         : cost.isInMostSteps ? aStepOf(*cost.kind)
                                              : "the mean " + stepNoun(*cost.kind);
    if (!cost.kind || !fix.step)
        return {"%1 from %2 to no less than %3", what, figure::Time{cost.of},
                figure::Time{std::max(0.0, cost.of - cost.lost)}};
    if (percentOf(cost.of - *fix.step, cost.of) < thresholds::kSmallestGainPercent)
        return {"next to nothing off %1 of %2, which is limited by %3", what, figure::Time{cost.of},
                fix.limitNoun().english()};
    return {"%1 from %2 to about %3, then limited by %4", what, figure::Time{cost.of}, figure::Time{*fix.step},
            fix.limitNoun().english()};
}

} // namespace nsx
