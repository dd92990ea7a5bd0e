#include "core/findings/evidence/function_evidence.h"

namespace nsx {
namespace {

constexpr size_t kMostListed = 3;

bool isPython(const Run& run, FunctionId function) {
    return run.trace.stacks[function].language == CodeLanguage::Python;
}

Statement samplesIn(const Run& run, FunctionId function, int64_t count) {
    return {"%1", figure::Count{count, isPython(run, function) ? "Python sample" : "CPU sample"}};
}

/// "80% in `a` and 15% in `b`", as shares of `all`. The spots are parts of `whole`, and need enough of its samples.
std::optional<Statement> listOf(const Run& run, const std::vector<Spot>& spots, const Charge& whole, double all) {
    Statements items;
    for (const Spot& spot : spots) {
        const bool isSound = whole.isMostlyExact() || std::llround(double(whole.samples) * spot.time / whole.time) >=
                                                          thresholds::kFewestStackSamples;
        if (isSound && items.size() < kMostListed && thresholds::kInnerFunctionOneIn * spot.time >= all)
            items.emplace_back("%1 in %2", figure::shareOf(std::min(spot.time, all), all),
                               functionAt(run, spot.function, spot.line));
    }
    return items.empty() ? std::nullopt : std::optional(Statement::list(items));
}

void describeCallers(const Run& run, const Culprit& culprit, Finding& finding) {
    QStringList callers;
    bool hasUsers = false;
    for (const Spot& spot : culprit.callers) {
        if (size_t(callers.size()) == kMostListed || thresholds::kInnerFunctionOneIn * spot.time < culprit.charge.time)
            break;
        callers << functionAt(run, spot.function, spot.line);
        hasUsers |= run.hostCode.functions[spot.function].origin == Origin::User;
    }
    if (callers.isEmpty())
        return;
    if (hasUsers || culprit.userCallers.empty())
        return finding.addEvidence("It is called from %1.", listed(callers));
    const Spot& users = culprit.userCallers.front();
    finding.addEvidence("It is called from %1, under %2.", listed(callers),
                        functionAt(run, users.function, users.line));
}

/// Samples cannot tell the methods of one name in one file apart, so the lines may be of several.
void describeLines(const Culprit& culprit, Finding& finding) {
    if (culprit.line == 0 || culprit.lines.front().time >= thresholds::kOneLinesShare * culprit.charge.time)
        return;
    Statements items;
    for (const Spot& spot : std::span(culprit.lines).first(std::min(kMostListed, culprit.lines.size()))) {
        if (thresholds::kInnerFunctionOneIn * spot.time >= culprit.charge.time)
            items.emplace_back("%1 (%2)", QString::number(spot.line), figure::shareOf(spot.time, culprit.charge.time));
    }
    if (items.size() > 1)
        finding.addEvidence("No one line holds it all. The busiest are %1.", Statement::list(items));
}

void describeState(const Charge& charge, Activity activity, Finding& finding) {
    if (charge.isMostlyAsleep())
        finding.addEvidence("For %1 of that the thread is asleep: it waits for a timer, a thread or another process.",
                            figure::shareOf(charge.asleep, charge.time));
    if (charge.isMostlyStuck() && activity == Activity::None)
        finding.addEvidence(
            "For %1 of that Python could not be interrupted. That is a long call into native code, or a "
            "garbage collection, which strikes whichever function happens to allocate.",
            figure::shareOf(charge.stuck, charge.time));
}

} // namespace

QString functionAt(const Run& run, FunctionId function, int line) {
    const QString& name = run.hostCode.functions[function].name;
    const QString place = placeOfFunction(run.trace, function, line);
    return place.isEmpty() || name.contains(place) ? named(name) : fill("%1 (%2)", named(name), named(place));
}

QString functionAt(const Run& run, StackId frame) {
    return functionAt(run, run.trace.stacks.function(frame), run.trace.stacks.line(frame));
}

QString placeName(const Run& run, const Culprit& culprit) {
    const QString function = functionAt(run, culprit.function, culprit.line);
    if (culprit.activity != Activity::None)
        return fill("%1 in %2", activityNoun(culprit.activity), function);
    if (culprit.charge.isMostlyAsleep())
        return "a sleep in " + function;
    return culprit.isOwnCode ? "code in " + function : function;
}

bool hasOwnName(const Trace& trace, ThreadId id) {
    const Thread& thread = trace.threads[id];
    return !thread.name.isEmpty() && !thread.name.startsWith("python") && thread.name != "pt_main_thread" &&
           !trace.processes[thread.process].name.startsWith(thread.name);
}

QString threadName(const Trace& trace, ThreadId thread) {
    return hasOwnName(trace, thread) ? "the thread " + named(trace.threads[thread].name)
                                     : "thread " + QString::number(trace.threads[thread].tid);
}

void blameFunction(const Run& run, const Culprit& culprit, Finding& finding) {
    finding.subject = run.hostCode.functions[culprit.function].name;
    finding.function = {culprit.function, culprit.line, culprit.charge.samples};
    const std::optional<Span> span = finding.events.span;
    const std::optional<RankId> rank = finding.events.rank;
    finding.events = EventFilter::inFunction(run, culprit.function);
    finding.events.span = span;
    finding.events.rank = rank;
}

void describeCulprit(const Run& run, const Culprit& culprit, Finding& finding) {
    const Charge& charge = culprit.charge;
    const QString function = named(run.hostCode.functions[culprit.function].name);
    if (charge.samples > 0)
        finding.addEvidence("%1 show %2 meanwhile.", samplesIn(run, culprit.function, charge.samples), function);
    describeLines(culprit, finding);
    describeState(charge, culprit.activity, finding);
    // Of a stuck thread, the sampler sees only what ran last.
    const bool hasTellingCallees =
        run.hostCode.functions[culprit.function].activity == Activity::None && !charge.isMostlyStuck();
    if (const auto callees = listOf(run, culprit.callees, charge, charge.time); callees && hasTellingCallees)
        finding.addEvidence("%1 spends %2.", function, *callees);
    describeCallers(run, culprit, finding);
}

Activity describeFunctionsInside(const Run& run, const Groups<Charge>& charges, double time, Finding& finding) {
    const Charge sum = sumOf(charges);
    if (charges.empty())
        return Activity::None;
    std::vector<Spot> spots;
    for (const Culprit& culprit : findCulprits(run, charges, time / thresholds::kInnerFunctionOneIn))
        spots.push_back({culprit.function, culprit.line, culprit.charge.time});
    const bool isGuess = spots.empty();
    if (isGuess)
        spots = innermostSpots(run, charges);
    const Statement by =
        sum.samples > 0 ? samplesIn(run, spots.front().function, sum.samples) : Statement("Python's frames");
    if (sum.isMostlyStuck() && isGuess)
        finding.addEvidence("Python's sampler got no stack until that was over. It then found %1, which may have "
                            "nothing to do with it.",
                            functionAt(run, spots.front().function, spots.front().line));
    else if (const auto list = listOf(run, spots, sum, time))
        finding.addEvidence("By %1, the host spends %2.", by, *list);
    else if (sum.isSound() && 2 * sum.time > time && thresholds::kInnerFunctionOneIn * spots.front().time < time)
        finding.addEvidence("By %1, that time is spread over many functions.", by);
    else if (sum.samples > 0)
        finding.addEvidence("With %1 in that time, there are too few to name a function.", by);
    const auto [activity, its] = mainActivity(run, charges, time);
    if (activity != Activity::None)
        finding.addEvidence("%1 of it is %2.", figure::shareOf(std::min(its, time), time), activityNoun(activity));
    if (sum.isSound() || sum.isMostlyStuck())
        describeState(sum, activity, finding);
    return activity;
}

QString describeCallSites(const Run& run, const CallSites& sites, Finding& finding) {
    const std::vector<CallSites::Site> largest = sites.largest(run);
    Statements items;
    int64_t calls = 0;
    for (const CallSites::Site& site : largest) {
        if (items.size() == kMostListed || thresholds::kInnerFunctionOneIn * site.share < 1)
            break;
        calls += site.calls;
        items.emplace_back(items.empty() ? "%1%2 of it goes back to %3" : "%1%2 to %3",
                           site.isEstimated ? "about " : "", figure::Share{100 * site.share},
                           functionAt(run, site.frame));
    }
    if (items.empty())
        return {};
    finding.addEvidence("By the stacks of %1, %2.", figure::Count{calls, "call"}, Statement::list(items));
    const CallSites::Site& top = largest.front();
    if (run.trace.stacks[run.trace.stacks.function(top.frame)].firstLine > 0)
        finding.addEvidence("The trace gives the line on which a function begins, and not that of the call.");
    if (top.usersFrame != kEmptyStack)
        finding.addEvidence("%1 runs under %2.",
                            named(run.hostCode.functions[run.trace.stacks.function(top.frame)].name),
                            functionAt(run, top.usersFrame));
    if (2 * top.share <= 1)
        return {};
    finding.function = {run.trace.stacks.function(top.frame), run.trace.stacks.line(top.frame)};
    return functionAt(run, top.frame);
}

QString adviceOn(Activity activity) {
    switch (activity) {
    case Activity::Collecting:
        return "Call `gc.freeze()` after start-up, or raise the thresholds with `gc.set_threshold`, so that a "
               "collection has less to walk.";
    case Activity::Compiling:
        return "Warm up with every shape that will occur, so that nothing is compiled later. `TORCH_LOGS=recompiles` "
               "says why `torch.compile` compiles again; a size that varies can be marked with "
               "`torch._dynamo.mark_dynamic`.";
    case Activity::Tokenizing:
        return "Tokenize ahead of the step or in another process, in batches and with a fast tokenizer. Detokenize "
               "only the new tokens.";
    case Activity::LoadingData:
        return "Load batches ahead of the step: more data loader workers, a deeper prefetch and pinned memory.";
    case Activity::None: return {};
    }
    return {};
}

} // namespace nsx
