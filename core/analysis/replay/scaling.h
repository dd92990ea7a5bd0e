#pragma once

#include "core/analysis/replay/prediction.h"

namespace nsx {

/// The main class's step with its layers split over other numbers of ranks.
struct Scaling {
    struct Point {
        Index ranks = 1;
        double step = 0;
        bool isMeasured = false;
        double speedup = 1;
        double efficiencyPercent = 100;
        std::optional<double> tokensASecondAGpu;
        std::optional<Prediction> projection;
    };

    std::vector<Point> points; ///< By ranks: today's, and 2, 4 and 8.
    QStringList assumptions;   ///< Those of the nearest larger projection.
    Message refusal;           ///< Where there are none.
};

/// `others` are edits that hold at every point, such as a link. Any `tp` among them is left out.
Scaling scalingOf(const Analysis& analysis, Edits others = {});

} // namespace nsx
