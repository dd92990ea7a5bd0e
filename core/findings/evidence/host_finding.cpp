#include "core/findings/evidence/host_finding.h"

#include "core/analysis/stats/statistics.h"
#include "core/findings/evidence/function_evidence.h"
#include "core/findings/evidence/slow_step_evidence.h"
#include "core/findings/evidence/stall_summary.h"
#include "core/findings/fixes.h"

namespace nsx {
namespace {

/// A function has its frames to go by, so its name must be plainer than a range's.
Activity activityNamed(const Run& run, const HostSubject& subject) {
    static const QRegularExpression collector(R"((?i)(?<![a-z])gc(?![a-z])|garbage)");
    static const QRegularExpression input("(?i)loader|(next|get|load)_(batch|data)(?![a-z])|prefetch");
    static const QRegularExpression data("(?i)(?<!meta)data");
    const QString name = subject.name(run);
    if (name.contains(collector))
        return Activity::Collecting;
    return name.contains(input) || (!subject.culprit && name.contains(data)) ? Activity::LoadingData : Activity::None;
}

/// Training that stalls every few steps is short of input all the time, and only feels it when the queue runs dry.
bool describeStarvedLoop(const Inquiry& inquiry, const Loss& loss, const HostSubject& subject, Finding& finding) {
    const std::vector<size_t> places = slowPlaces(loss);
    const QString name = subject.name(inquiry.run());
    const bool mayLoad = name.isEmpty() || activityNamed(inquiry.run(), subject) == Activity::LoadingData ||
                         (subject.culprit && subject.culprit->activity == Activity::LoadingData);
    if (!inquiry.isTraining() || places.size() < thresholds::kFewestLoaderStalls || !mayLoad)
        return false;
    finding.addEvidence("%1 of %2 hold most of it. A data loader that cannot keep up stalls so, once for each round of "
                        "its workers.",
                        figure::Count{int64_t(places.size())}, figure::Count{int64_t(loss.byStep.size()), "step"});
    return true;
}

/// Samples may show a function in a few steps only, though it runs in all. Those steps are then no longer than the
/// rest.
bool mayBeOccasional(const Inquiry& inquiry, const HostSubject& subject, const Loss& loss) {
    if (!(subject.culprit || subject.rest) || inquiry.analysis().classes.empty())
        return true;
    std::vector<double> excess;
    for (const size_t place : slowPlaces(loss))
        excess.push_back(inquiry.stepAt(place).duration() - loss.byStep[place] / 2 -
                         inquiry.analysis().classes.front().median);
    return !excess.empty() && medianOf(excess) > 0;
}

void adviseOnUnknownCode(const Trace& trace, const Charge& seen, Finding& finding) {
    const std::vector<CodeLanguage> languages = languagesOf(trace);
    if (languages.empty() || languages.front() != CodeLanguage::Python)
        finding.advice << trace.remedy(Missing::PythonStacks).english();
    else if (seen.exact > 0 ||
             seen.samples >= int64_t(thresholds::kInnerFunctionOneIn) * thresholds::kFewestStackSamples)
        finding.advice << "`tables/host_functions.csv` and the window's flame graph have all the functions.";
    else if (seen.samples > 0)
        finding.advice << trace.remedy(Missing::MoreSamples).english();
    finding.advice << trace.remedy(Missing::RangesAroundHostWork).english();
}

void advise(const Inquiry& inquiry, const HostSubject& subject, const Charge& seen, Activity activity,
            bool isOccasional, Finding& finding) {
    static const QRegularExpression saving("(?i)checkpoint|ckpt|save|(?<![a-z])log(?!it|prob)");
    const QString name = subject.name(inquiry.run());
    const QString what = subject.culprit && subject.culprit->isOwnCode ? "that work" : named(name);
    const Charge charge = subject.culprit ? subject.culprit->charge : subject.rest ? sumOf(*subject.rest) : seen;
    activity = activity == Activity::None ? activityNamed(inquiry.run(), subject) : activity;
    if (activity != Activity::None) {
        finding.advice << adviceOn(activity);
    } else if (charge.isMostlyStuck() && isOccasional) {
        finding.advice << fill("If `gc.callbacks` shows a collection then, call `gc.freeze()` after start-up. "
                               "Otherwise do %1 less often, or in smaller pieces.",
                               name.isEmpty() ? "that work" : what);
    } else if (name.isEmpty()) {
        adviseOnUnknownCode(inquiry.run().trace, charge, finding);
    } else if (subject.culprit && charge.isMostlyAsleep()) {
        finding.advice << fill(
            "Find what %1 waits for, and have that ready a step ahead. If it waits for requests, nothing is at fault.",
            named(name));
        return;
    } else if (name.contains(saving) || isOccasional) {
        finding.advice << fill("Do %1 less often, in smaller pieces, or in another process.", what);
    } else {
        finding.advice << fill("Launch the next step before %1 runs, or move it to another process; in Python a thread "
                               "would still hold the GIL.",
                               what);
    }
    if (!isOccasional)
        inquiry.adviseForEngine(finding, "overlap");
}

/// Returns what the stacks show it to be.
Activity describeStacks(const Inquiry& inquiry, const HostSubject& subject, const HostWork& work, Finding& finding) {
    const Run& run = inquiry.run();
    Activity activity = subject.culprit ? subject.culprit->activity : Activity::None;
    if (subject.culprit)
        describeCulprit(run, *subject.culprit, finding);
    else if (subject.rest)
        activity = describeFunctionsInside(run, *subject.rest, work.loss.total / inquiry.mean(1), finding);
    else
        activity = describeFunctionsInside(work.stacks, finding);
    // Python's own stacks may not reach into the library that does the work.
    const auto [native, time] = mainActivity(run, work.nativeStacks.charges(), work.nativeStacks.time());
    if (activity != Activity::None || native == Activity::None || subject.rest)
        return activity;
    finding.addEvidence("By the CPU's samples, %1 of it is %2.", figure::shareOf(time, work.nativeStacks.time()),
                        activityNoun(native));
    return native;
}

/// Whether its words name a place to be "in", rather than a kind of work.
bool isPlace(const HostSubject& subject) {
    const Culprit* culprit = subject.culprit;
    return culprit ? !culprit->isOwnCode && culprit->activity == Activity::None && !culprit->charge.isMostlyAsleep()
                   : subject.family != kNoFamily;
}

} // namespace

Finding describeHostWork(const Inquiry& inquiry, const HostWork& work, const HostSubject& subject) {
    const Run& run = inquiry.run();
    const QString& place = subject.place;
    Finding finding = inquiry.open("host_bound", work.loss);
    Edits edits = {subject.fix};
    QStringList awaited;
    for (const FamilyId other : subject.culprit
                                    ? std::vector<FamilyId>()
                                    : workAwaitedIn(inquiry.analysis(), subject.family, finding.cost.lost)) {
        edits.push_back(withoutHostWork(inquiry.analysis(), other));
        awaited << placeName(run, other);
    }
    inquiry.predictFix(finding, edits);
    if (subject.culprit)
        blameFunction(run, *subject.culprit, finding);
    else
        blameFamily(run, finding, subject.family, Part::Host);
    const bool isUnnamed = subject.family == kNoFamily && !subject.culprit;
    const bool isOccasional =
        mayBeOccasional(inquiry, subject, work.loss) && !describeStarvedLoop(inquiry, work.loss, subject, finding) &&
        describeSlowSteps(inquiry, work.loss, (isPlace(subject) ? "in " : "to ") + place, finding);
    if (!isOccasional) {
        finding.title = "The GPU waits for " + place;
        finding.headline = {"Host-bound: %1 keeps the GPU idle for %2.", place, finding.cost.phrase()};
        finding.outlook = {"Moving it out of the way would take %1.", finding.improvement()};
        finding.addEvidence("The GPU has nothing queued for %1 while the host is in %2.", finding.cost.amount(),
                            subject.culprit ? named(subject.name(run)) : place);
    }
    describeRelayed(run, work.relayed, work.loss.total, finding);
    const Activity activity = describeStacks(inquiry, subject, work, finding);
    if (!awaited.isEmpty() || !work.describeAwaitedThread(finding))
        work.describeOsCalls(finding);
    work.describeFrameCost(finding);
    const bool isInOperator =
        !subject.culprit && describeOperator(run.trace, work.operators, "is host time in", finding);
    const Charge seen = sumOf(work.stacks.charges());
    const bool isSeenAtWork =
        (seen.isSound() || seen.isMostlyStuck()) && 2 * (seen.time - seen.asleep) > work.stacks.time();
    if (!awaited.isEmpty())
        finding.addEvidence("By their timing, it waits there for another thread's %1, which the prediction takes away.",
                            listed(awaited));
    else if (isUnnamed && 2 * work.inRanges > work.loss.total)
        finding.addEvidence("That code runs inside the step's label, but in none of the ranges within it.");
    else if (isUnnamed && !isInOperator && !isSeenAtWork && !subject.rest && inquiry.stepsARank() > 0 &&
             !inquiry.isTraining())
        finding.addEvidence(
            "A gap without a label may be host work, or a server waiting for requests: the trace cannot tell which.");
    else if (subject.culprit && isOccasional && activity == Activity::None && !inquiry.isTraining() &&
             !seen.isMostlyStuck() && work.loss.longest.length() > thresholds::kPause)
        finding.addEvidence("If that function only polls for requests, these gaps are no fault.");
    advise(inquiry, subject, seen, activity, isOccasional, finding);
    return finding;
}

} // namespace nsx
