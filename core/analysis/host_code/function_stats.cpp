#include "core/analysis/host_code/function_stats.h"

#include "core/analysis/budget/launch_gaps.h"
#include "core/analysis/host_code/stack_profile.h"
#include "core/trace/innermost.h"

namespace nsx {
namespace {

using ByStack = By<StackId, std::vector<double>>;

void addIdleTime(const Analysis& analysis, RankId rank, StackProfile& profile) {
    const Run& run = *analysis.run;
    forEachStall(run.accounts[rank].stalls, analysis.spans[rank], [&](const Stall& stall, Span piece) {
        if (stall.cause != Part::Profiler && stall.cause != Part::Launch)
            profile.add(stall.thread, piece);
    });
    forEachLaunchGap(run, rank, analysis.spans[rank], [&](ThreadId thread, Span piece) { profile.add(thread, piece); });
}

ByStack idleByStack(const Analysis& analysis) {
    const Run& run = *analysis.run;
    ByStack idle(run.trace.stacks.size());
    for (const CodeLanguage language : languagesOf(run.trace)) {
        StackProfile profile(run, StackProfile::Awaited, language);
        for (const RankId rank : run.workers)
            addIdleTime(analysis, rank, profile);
        for (const auto& [stack, charge] : profile.charges())
            idle[StackId(stack)] = analysis.perWorker(charge.time);
    }
    return idle;
}

} // namespace

void forEachStack(const Run& run, ThreadId id, CodeLanguage language, Span span,
                  const std::function<void(StackId, Nanos, const StackSample*)>& visit) {
    const Thread& thread = run.trace.threads[id];
    if (hasFramesIn(thread, language)) {
        forEachInnermost(thread.frames, span, [&](Span piece, EventId frame) {
            if (frame != kNone)
                visit(thread.frameStacks[frame], piece.length(), nullptr);
        });
    }
    for (const StackSample& sample : samplesOf(thread, language).in(span))
        visit(sample.stack, run.hostCode.period(id, language), &sample);
}

std::vector<FunctionStats> functionStats(const Analysis& analysis, const Spans& spans) {
    const Run& run = *analysis.run;
    const StackTree& tree = run.trace.stacks;
    if (tree.empty())
        return {};
    ByStack samples(tree.size());
    ByStack times(tree.size());
    for (ThreadId thread; thread < run.trace.threads.size(); ++thread) {
        for (const Span span : spans) {
            for (const CodeLanguage language : kCodeLanguages) {
                forEachStack(run, thread, language, span, [&](StackId stack, Nanos time, const StackSample* sample) {
                    samples[stack] += sample ? 1 : 0;
                    times[stack] += double(time);
                });
            }
        }
    }
    const ByStack idle = idleByStack(analysis);
    const auto totalSamples = run.hostCode.totals(tree, samples);
    const auto totalTimes = run.hostCode.totals(tree, times);
    const auto totalIdle = run.hostCode.totals(tree, idle);
    By<FunctionId, std::vector<FunctionStats>> all(tree.functionCount());
    By<FunctionId, std::vector<std::pair<double, double>>> busiest(tree.functionCount(), {-1, -1});
    for (StackId stack(1); stack < tree.size(); ++stack) {
        FunctionStats& stats = all[tree.function(stack)];
        stats.selfSamples = stats.selfSamples.value_or(0) + int64_t(samples[stack]);
        stats.selfTime += times[stack];
        all[tree.function(run.hostCode.stacks[stack].owner)].ownIdle += idle[stack];
        if (const std::pair weight(idle[stack], times[stack]); weight > busiest[tree.function(stack)]) {
            busiest[tree.function(stack)] = weight;
            stats.line = tree.line(stack);
        }
    }
    std::vector<FunctionStats> seen;
    for (FunctionId function(1); function < all.size(); ++function) {
        if (totalTimes[function] <= 0 && totalIdle[function] <= 0)
            continue;
        FunctionStats& stats = seen.emplace_back(all[function]);
        stats.function = function;
        stats.totalTime = totalTimes[function];
        stats.idle = totalIdle[function];
        stats.totalSamples = int64_t(totalSamples[function]);
        if (stats.totalSamples == 0)
            stats.selfSamples = stats.totalSamples = std::nullopt;
    }
    std::stable_sort(seen.begin(), seen.end(), [](const FunctionStats& a, const FunctionStats& b) {
        return std::tuple(a.ownIdle, a.idle, a.selfTime) > std::tuple(b.ownIdle, b.idle, b.selfTime);
    });
    return seen;
}

} // namespace nsx
