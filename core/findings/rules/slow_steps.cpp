#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/findings/evidence/slow_step_evidence.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findSlowSteps(Inquiry& inquiry, Findings& findings) {
    const Analysis& analysis = inquiry.analysis();
    Loss loss = inquiry.emptyLoss();
    std::array<double, kPartCount> byPart{};
    for (const ClassStats& stats : analysis.classes) {
        std::vector<size_t> places;
        for (size_t place = 0; place < analysis.steps.size(); ++place) {
            if (inquiry.stepAt(place).kind == stats.kind)
                places.push_back(place);
        }
        // Compute is left out: a larger batch is no fault.
        for (const Part part : kParts) {
            if (isCompute(part) || inquiry.isClaimed(part))
                continue;
            std::vector<double> times(places.size());
            std::transform(places.begin(), places.end(), times.begin(),
                           [&](size_t place) { return inquiry.inStep(place, part); });
            const double median = medianOf(times);
            for (size_t i = 0; i < places.size(); ++i) {
                const Step& step = inquiry.stepAt(places[i]);
                const double excess = step.isOutlier ? std::max(0.0, times[i] - median) : 0;
                const double ofMeanRank = excess * analysis.perWorker(double(step.shares.size()));
                loss.byStep[places[i]] += excess;
                loss.total += ofMeanRank;
                byPart[size_t(part)] += ofMeanRank;
            }
        }
    }
    if (!inquiry.matters(loss.total))
        return;
    const auto cause = Part(std::max_element(byPart.begin(), byPart.end()) - byPart.begin());
    Finding finding = inquiry.open("slow_steps", loss);
    inquiry.predictFix(finding, {{Edit::Steady}});
    if (!describeSlowSteps(inquiry, loss, "beyond their compute", finding))
        return;
    finding.causes.push_back(cause);
    finding.addEvidence("Most of the excess, %1, is \"%2\".", figure::shareOf(byPart[size_t(cause)], loss.total),
                        partTitle(cause));
    finding.advice << "Compare one of them with its neighbour in the timeline. A stall that has no cause in the trace "
                      "is often another process on the same GPU or CPU.";
    findings.push_back(std::move(finding));
}

} // namespace nsx
