#include "core/findings/explanation.h"

#include "core/base/format.h"
#include "core/findings/warnings.h"

namespace nsx {
namespace {

Verdict verdictOn(const Analysis& analysis) {
    if (analysis.run->workers.empty())
        return {"This capture holds no GPU work."};
    const auto total = double(analysis.total.total());
    const QString compute = formatShare(double(analysis.total.compute()), total);
    const QString idle = formatShare(double(analysis.total.idle()), total);
    return {.headline = fill("The GPU computes for %1 of the time and is idle for %2.", compute, idle),
            .context = counted(int64_t(analysis.run->workers.size()), "rank") + '.',
            .figures = {{formatDuration(analysis.length()), "analysed"}, {compute, "compute"}, {idle, "idle"}}};
}

} // namespace

ExplanationPtr explain(const RunPtr& run, const WindowChoice& choice) {
    auto explanation = std::make_shared<Explanation>();
    explanation->analysis = analyse(run, choice);
    explanation->verdict = verdictOn(explanation->analysis);
    explanation->warnings = captureWarnings(explanation->analysis);
    return explanation;
}

} // namespace nsx
