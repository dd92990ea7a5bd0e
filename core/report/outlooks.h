#pragma once

#include "core/analysis/replay/scaling.h"
#include "core/base/json.h"
#include "core/findings/explanation.h"
#include "core/report/document.h"
#include "core/tables/report_options.h"

namespace nsx {

/// What a report predicts beyond its findings: the user's scenarios, and other numbers of ranks.
struct Outlooks {
    std::vector<Prediction> scenarios;
    Scaling scaling;

    Outlooks(const Analysis& analysis, const ReportOptions& options);
    /// Its sections of report.md.
    void addTo(Document& document) const;
    /// Its keys of report.json, with the plan.
    void addTo(Json& json, const Explanation& explanation) const;
};

/// The table that opens "What to do next", or why there is none.
void addPlan(Document& document, const Explanation& explanation);

} // namespace nsx
