#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// How long decoding requests waited for their next token, over the step or the prefills that begin at `place`. Nothing
/// where none was held up.
std::optional<double> waitAt(const Inquiry& inquiry, size_t place) {
    const size_t count = inquiry.analysis().steps.size();
    if (inquiry.stepAt(place).kind == StepClass::Mixed)
        return inquiry.stepAt(place).duration();
    if (place == 0 || inquiry.stepAt(place).kind != StepClass::Prefill ||
        inquiry.stepAt(place - 1).kind != StepClass::Decode)
        return std::nullopt;
    // Prefills run on their own. Only a batch that has grown afterwards shows that it had been waiting.
    double wait = 0;
    size_t next = place;
    for (; next < count && inquiry.stepAt(next).kind == StepClass::Prefill; ++next)
        wait += inquiry.stepAt(next).duration();
    const Step& before = inquiry.stepAt(place - 1);
    if (next == count || inquiry.stepAt(next).kind != StepClass::Decode || !before.requests ||
        inquiry.stepAt(next).requests <= before.requests ||
        inquiry.stepAt(next).requests <= inquiry.stepAt(place).requests ||
        overlapWith(inquiry.run().steps.pauses, before.span.unitedWith(inquiry.stepAt(next).span)) > 0)
        return std::nullopt;
    return wait + inquiry.stepAt(next).duration();
}

} // namespace

void findPrefillInterference(Inquiry& inquiry, Findings& findings) {
    const Analysis& analysis = inquiry.analysis();
    const ClassStats* decode = analysis.classOf(StepClass::Decode);
    if (!decode || inquiry.stepsARank() == 0)
        return;
    std::vector<double> waits;
    std::vector<size_t> places;
    double excess = 0;
    for (size_t place = 0; place < analysis.steps.size(); ++place) {
        if (const auto wait = waitAt(inquiry, place);
            wait && *wait >= thresholds::kInterferenceFactor * decode->median) {
            waits.push_back(*wait);
            places.push_back(place);
            excess += *wait - decode->median;
        }
    }
    if (waits.size() < thresholds::kFewestHabitSteps || !inquiry.matters(excess))
        return;

    const double wait = medianOf(waits);
    const Step& example = inquiry.stepAt(places[places.size() / 2]);
    Finding finding = {
        .kind = "prefill_interference", .subject = stepClassKey(example.kind), .events = timeFilter(example.span)};
    inquiry.predictFix(finding, {});
    finding.title = "Prefills make decoding wait";
    finding.headline = {
        "Prefills hold up decoding: with one, the next token takes %1 instead of %2, which is %3 times as long.",
        figure::Time{wait}, figure::Time{decode->median}, QString::number(wait / decode->median, 'f', 1)};
    finding.outlook = "That work has to be done, so there is no time to recover: only the wait can be spread out.";
    finding.addEvidence("It happens %1 times among %2.", figure::Count{int64_t(waits.size())},
                        figure::Count{int64_t(decode->steps.size()), "decode step"});
    if (example.tokens)
        finding.addEvidence("Such a step holds about %1.", figure::Count{*example.tokens, "token"});
    finding.advice << "Cut prefills into smaller chunks, at some cost in the time to the first token, or run them on "
                      "GPUs of their own.";
    inquiry.adviseForEngine(finding, "prefill_chunks");
    findings.push_back(std::move(finding));
}

} // namespace nsx
