#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/fixes.h"
#include "core/findings/host_code/function_evidence.h"
#include "core/findings/host_code/host_work.h"
#include "core/findings/rules/rules.h"
#include "core/findings/rules/stall_summary.h"

namespace nsx {
namespace {

/// What a finding is about: a range, a function, or neither.
struct Subject {
    QString place; ///< As prose.
    Edit fix;
    FamilyId family = kNoFamily;
    const Culprit* culprit = nullptr;
    /// Where other findings have named the functions that hold more, what they leave.
    const Groups<Charge>* rest = nullptr;

    QString name(const Run& run) const {
        return culprit ? run.hostCode.functions[culprit->function].name : run.traits.families().text(family);
    }
};

Activity activityNamed(const QString& name) {
    static const QRegularExpression collector(R"((?i)(?<![a-z])gc(?![a-z])|garbage)");
    static const QRegularExpression input("(?i)(?<!meta)data|loader|next_batch|get_batch|prefetch");
    return name.contains(collector) ? Activity::Collecting
           : name.contains(input)   ? Activity::LoadingData
                                    : Activity::None;
}

/// Training that stalls every few steps is short of input all the time, and only feels it when the queue runs dry.
bool describeStarvedLoop(const Inquiry& inquiry, const Loss& loss, const Subject& subject, Finding& finding) {
    const std::vector<size_t> places = slowPlaces(loss);
    const QString name = subject.name(inquiry.run());
    const bool mayLoad = name.isEmpty() || activityNamed(name) == Activity::LoadingData ||
                         (subject.culprit && subject.culprit->activity == Activity::LoadingData);
    if (!inquiry.isTraining() || places.size() < thresholds::kFewestLoaderStalls || !mayLoad)
        return false;
    finding.addEvidence("%1 of %2 hold most of it. A data loader that cannot keep up stalls so, once for each round of "
                        "its workers.",
                        figure::Count{int64_t(places.size())}, figure::Count{int64_t(loss.byStep.size()), "step"});
    return true;
}

/// A function that is shorter than the sampler's period is seen in a few steps only, though it runs in all.
bool mayBeOccasional(const Subject& subject, const Loss& loss) {
    return !subject.culprit || subject.culprit->charge.exact > 0 ||
           size_t(subject.culprit->charge.samples) >= thresholds::kFewestRepeats * slowPlaces(loss).size();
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

void advise(const Inquiry& inquiry, const Subject& subject, const HostWork& work, Activity activity, bool isOccasional,
            Finding& finding) {
    static const QRegularExpression saving("(?i)checkpoint|ckpt|save|(?<![a-z])log(?!it|prob)");
    const QString name = subject.name(inquiry.run());
    const QString what = subject.culprit && subject.culprit->isOwnCode ? "that work" : named(name);
    const Charge charge =
        subject.culprit ? subject.culprit->charge : sumOf(subject.rest ? *subject.rest : work.stacks.charges());
    activity = activity == Activity::None ? activityNamed(name) : activity;
    if (activity != Activity::None) {
        finding.advice << adviceOn(activity);
    } else if (charge.isMostlyStuck() && isOccasional) {
        finding.advice << fill("If `gc.callbacks` shows a collection then, call `gc.freeze()` after start-up. "
                               "Otherwise do %1 less often, or in smaller pieces.",
                               name.isEmpty() ? "that work" : what);
    } else if (name.isEmpty()) {
        adviseOnUnknownCode(inquiry.run().trace, charge, finding);
    } else if (subject.culprit && 2 * charge.asleep > charge.time) {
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
Activity describeStacks(const Inquiry& inquiry, const Subject& subject, const HostWork& work, Finding& finding) {
    const Run& run = inquiry.run();
    Activity activity = subject.culprit ? subject.culprit->activity : Activity::None;
    if (subject.culprit)
        describeCulprit(run, *subject.culprit, finding);
    else if (subject.rest)
        activity = describeFunctionsInside(run, *subject.rest, work.loss.total / inquiry.mean(1), finding);
    else
        activity = describeFunctionsInside(work.stacks, finding);
    // Python's own stacks do not show its collector.
    const auto [native, time] = mainActivity(run, work.nativeStacks.charges(), work.nativeStacks.time());
    if (activity != Activity::None || native == Activity::None || subject.rest)
        return activity;
    finding.addEvidence("By the CPU's samples, %1 of it is %2.", figure::shareOf(time, work.nativeStacks.time()),
                        activityNoun(native));
    return native;
}

Finding describe(const Inquiry& inquiry, const HostWork& work, const Subject& subject) {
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
    const bool isPlace = !isUnnamed && (!subject.culprit ||
                                        (!subject.culprit->isOwnCode && subject.culprit->activity == Activity::None));
    const bool isOccasional = mayBeOccasional(subject, work.loss) &&
                              !describeStarvedLoop(inquiry, work.loss, subject, finding) &&
                              describeSlowSteps(inquiry, work.loss, (isPlace ? "in " : "to ") + place, finding);
    if (!isOccasional) {
        finding.title = "The GPU waits for " + place;
        finding.headline = {"Host-bound: %1 keeps the GPU idle for %2.", place, finding.cost.phrase()};
        finding.outlook = {"Moving it out of the way would take %1.", finding.improvement()};
        finding.addEvidence("The GPU has nothing queued for %1 while the host is %2 %3.", finding.cost.amount(),
                            isPlace || isUnnamed ? "in" : "busy with", place);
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
    advise(inquiry, subject, work, activity, isOccasional, finding);
    return finding;
}

/// Gives each function that matters its finding. Returns their stacks.
StackSet addFunctionFindings(const Inquiry& inquiry, const StackProfile& unlabelled, Findings& findings) {
    const Run& run = inquiry.run();
    const double least = ratio(thresholds::kFindingPercent, inquiry.percent(inquiry.mean(1)));
    StackSet named(run.trace.stacks.size());
    for (const Culprit& culprit : findCulprits(run, unlabelled.charges(), least)) {
        const StackProfile::Portion portion(unlabelled, culprit.stacks);
        const HostWork work(inquiry, {[](FamilyId family) { return family == kNoFamily; }, &portion, &culprit.stacks});
        findings.push_back(
            describe(inquiry, work, {placeName(run, culprit), withoutFunction(run, culprit), kNoFamily, &culprit}));
        std::transform(named.begin(), named.end(), culprit.stacks.begin(), named.begin(), std::logical_or<>());
    }
    return named;
}

} // namespace

void findHostBound(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    Groups<double> byFamily;
    StackProfile unlabelled(run);
    inquiry.forEachStall(Part::Host, [&](RankId, const Stall& stall, Span piece) {
        byFamily[run.blamedFamily(stall)] += inquiry.mean(double(piece.length()));
        if (run.blamedFamily(stall) == kNoFamily)
            unlabelled.add(stall.thread, piece, stall.isRelayed);
    });
    const size_t earlier = findings.size();
    const StackSet inFunctions = addFunctionFindings(inquiry, unlabelled, findings);
    const StackProfile::Portion portion(unlabelled, inFunctions);
    const bool hasFunctions = findings.size() > earlier;
    const double allUnlabelled = inquiry.mean(unlabelled.time());
    Groups<Charge> left;
    for (const auto& [stack, charge] : unlabelled.charges()) {
        if (!inFunctions[StackId(stack)])
            left[stack] = charge;
    }
    for (size_t i = earlier; i < findings.size(); ++i)
        byFamily[kNoFamily] -= findings[i].recoverable.value_or(0);
    const auto workIn = [&](const std::function<bool(FamilyId)>& hasFamily) {
        return HostWork(inquiry, {hasFamily, hasFunctions ? &portion : nullptr, &inFunctions, true});
    };
    const auto nameOf = [&](FamilyId family) {
        return family == kNoFamily && hasFunctions ? "other code without a range" : placeName(run, family);
    };

    Groups<bool> isNamed;
    std::vector<const Groups<double>::Entry*> rest;
    double restTime = 0;
    for (const auto* entry : byFamily.largest()) {
        const auto family = FamilyId(entry->key);
        if (inquiry.matters(entry->value)) {
            const Subject subject = family == kNoFamily && hasFunctions
                                        ? Subject{.place = nameOf(family),
                                                  .fix = Edit::scale("unlabelled", 1 - entry->value / allUnlabelled),
                                                  .rest = &left}
                                        : Subject{nameOf(family), withoutHostWork(inquiry.analysis(), family), family};
            findings.push_back(describe(inquiry, workIn([family](FamilyId f) { return f == family; }), subject));
            isNamed[family] = true;
        } else {
            rest.push_back(entry);
            restTime += entry->value;
        }
    }
    // Under PyTorch's ranges for each operator no single one reaches the bar, though together they may be most of a
    // step.
    if (inquiry.matters(restTime)) {
        const Groups<Charge> nothing;
        const QString place =
            fill("work spread over %1", counted(int64_t(rest.size()), isNamed.empty() ? "range" : "other range"));
        Finding finding = describe(
            inquiry, workIn([&](FamilyId family) { return !isNamed.find(family); }),
            {place, without(Part::Host), FamilyId(rest.front()->key), nullptr, hasFunctions ? &nothing : nullptr});
        Statements largest;
        for (size_t i = 0; i < std::min<size_t>(3, rest.size()); ++i)
            largest.emplace_back("%1 (%2 of it)", nameOf(FamilyId(rest[i]->key)),
                                 figure::shareOf(rest[i]->value, restTime));
        finding.addEvidence("The largest are %1.", Statement::list(largest));
        finding.advice =
            QStringList("Let the host run ahead of the GPU, so that these overlap with kernels: remove the "
                        "synchronizations before them.");
        findings.push_back(std::move(finding));
    }
    for (size_t i = earlier; i < findings.size(); ++i) {
        const auto dwarfsIt = [&](const Finding& other) {
            return other.kind == std::string_view("gil_contention") && other.percent > 2 * findings[i].percent;
        };
        if (std::any_of(findings.begin(), findings.end(), dwarfsIt))
            findings[i].addEvidence(
                "Threads that contend for the GIL also slow each other outside their waits, so this may go with that.");
    }
    if (findings.size() > earlier)
        inquiry.claim({Part::Host});
}

} // namespace nsx
