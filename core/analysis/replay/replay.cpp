#include "core/analysis/replay/replay.h"

#include "core/analysis/analysis.h"
#include "core/analysis/comm/late_start.h"
#include "core/analysis/job_shape.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

/// A graph takes about 200 bytes for each operation, call and range.
constexpr int64_t kMostReplayedEvents = 4'000'000;

int64_t eventsIn(const Run& run, StepStretch stretch) {
    const Span span = run.steps.list[stretch.first].span.unitedWith(run.steps.list[stretch.last - 1].span);
    const auto count = [span](const Events& events) {
        return int64_t(events.firstFrom(span.end) - events.firstFrom(span.start));
    };
    int64_t events = 0;
    for (const RankId rank : run.workers)
        events += count(run.trace.devices[rank].ops);
    for (const Thread& thread : run.trace.threads)
        events += count(thread.calls) + count(thread.ranges);
    return events;
}

bool lacksPartners(const Run& run, const CommCall& call) {
    const Collective* collective = run.collectives.of(call);
    return !collective || (collective->isPartial && collective->isSizeSure);
}

/// What the records lack, before any graph is built.
Message lackIn(const Run& run, const Sample& sample) {
    int64_t events = 0;
    for (const StepStretch stretch : sample.stretches)
        events += eventsIn(run, stretch);
    if (events > kMostReplayedEvents) {
        return Message::tr("The few steps that a replay needs hold %1 events, and its limit is %2.")
            .with(formatCount(events), formatCount(kMostReplayedEvents));
    }
    double length = 0;
    double unmatched = 0;
    int64_t balance = 0;
    for (const Stratum& stratum : sample.strata) {
        for (const Stratum::Member member : stratum.members) {
            for (const Step::Share& share :
                 run.steps.list[sample.stretches[member.stretch].first + member.step].shares) {
                const Operations& ops = run.trace.devices[share.rank].ops;
                length += double(share.span.length());
                ops.forEachIn({share.span}, [&](EventId op) {
                    balance += ops.launch[op] == kNone ? -1 : 1;
                    const CommCall* call = isComm(run.traits.category(ops.name[op]))
                                               ? run.collectives.calls[share.rank].find(op)
                                               : nullptr;
                    unmatched += call && lacksPartners(run, *call) ? double(ops.workSpan(op).overlap(share.span)) : 0;
                });
            }
        }
    }
    if (balance <= 0)
        return Message::tr("Most kernels have no launch, so the trace does not show what they waited for. %1")
            .with(run.trace.remedy(Missing::Launches));
    if (unmatched > thresholds::kReplayErrorShare * length) {
        return Message::tr("Collectives whose partners are not in the trace take %1 of a step, and their waiting "
                           "cannot be told from their transfer. Open all ranks' traces together.")
            .with(formatShare(unmatched, length));
    }
    return {};
}

/// How far the replay without edits is from the sampled steps of the main class.
Message disagreementOf(const Analysis& analysis, const Replay& replay) {
    double recorded = 0;
    double replayed = 0;
    for (size_t i = 0; i < replay.sample.strata.size(); ++i) {
        const Stratum& stratum = replay.sample.strata[i];
        if (stratum.kind != analysis.classes.front().kind)
            continue;
        replayed += replay.unedited[i].total;
        for (const Stratum::Member member : stratum.members)
            recorded += analysis.step(replay.sample.stretches[member.stretch].first + member.step).duration();
    }
    if (recorded > 0 && std::abs(replayed - recorded) <= thresholds::kReplayErrorShare * recorded)
        return {};
    return Message::
        tr("Replayed without any edit, the steps come out %1 off, so the trace's clocks or links cannot be trusted.")
            .with(formatShare(std::abs(replayed - recorded), recorded));
}

Message check(const Analysis& analysis, Replay& replay) {
    const Run& run = *analysis.run;
    std::vector<Schedule> schedules;
    for (const Graph& graph : replay.graphs) {
        if (graph.order.size() < graph.nodes.size())
            return Message::tr("The recorded times contradict the order of the calls, so the trace's clocks or links "
                               "cannot be trusted.");
        schedules.emplace_back(graph, Timing(graph));
    }
    replay.unedited = measureStrata(replay.sample, schedules, false);
    if (Message off = disagreementOf(analysis, replay); !off.isEmpty())
        return off;

    std::vector<double> times;
    for (const Stratum& stratum : replay.sample.strata)
        times.push_back(stratum.time);
    const ClassStats& main = analysis.classes.front();
    replay.path = criticalPathOf(run, replay.sample, schedules, times, main.kind, true);
    const QString share = formatShare(replay.path.unexplained, main.mean);
    if (replay.path.unexplained > thresholds::kUnexplainedPathShare * main.mean)
        return Message::tr("For %1 of a step, work waits for something that the trace does not show, such as another "
                           "process on its GPU.")
            .with(share);
    if (replay.path.unexplained > thresholds::kReplayErrorShare * main.mean)
        replay.doubts << fill(
            "For %1 of a step, work waits for something that the trace does not show. That is taken to stay.", share);
    if (physicalGpuCount(run) < run.workers.size())
        replay.doubts
            << "Ranks share a GPU, and the replay does not model how they take turns on it, so this is rough.";
    if (main.steps.size() < thresholds::kSettlingSteps + thresholds::kFewestSteps + 1)
        replay.doubts << fill("With only %1, start-up weighs on the prediction, and a long run may differ.",
                              counted(int64_t(main.steps.size()), "step"));
    if (run.steps.isGuess)
        replay.doubts << "The steps are a guess.";
    return {};
}

Message fillReplay(const Analysis& analysis, Replay& replay) {
    const Run& run = *analysis.run;
    if (analysis.steps.empty() || analysis.classes.front().mean <= 0)
        return Message::tr("There are no steps to replay.");
    if (waitForLateStart(analysis) > thresholds::kReplayErrorShare * analysis.length())
        return Message::tr("The ranks began recording at different times, and there are too few steps after that.");
    replay.sample = sampleSteps(analysis);
    if (Message lack = lackIn(run, replay.sample); !lack.isEmpty())
        return lack;
    const std::vector<StepStretch>& stretches = replay.sample.stretches;
    replay.graphs = parallelMap(stretches.size(), [&](size_t i) { return buildGraph(run, stretches[i]); });
    replay.costs = LaunchCosts::measure(replay.graphs);
    return check(analysis, replay);
}

} // namespace

std::shared_ptr<const Replay> replayOf(const Analysis& analysis) {
    auto replay = std::make_shared<Replay>();
    if (const Message refusal = fillReplay(analysis, *replay); !refusal.isEmpty())
        *replay = {refusal};
    return replay;
}

} // namespace nsx
