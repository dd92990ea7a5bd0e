#include "core/analysis/recording/early_end.h"

#include "core/analysis/run.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// Counts the events of one kind of list, by a key of theirs, before and after the last CUDA call.
class Recurrences {
public:
    void addLaunching(uint64_t key) { ++m_byKey[key].launching; }
    void add(uint64_t key, Span span, bool isLate) {
        Count& count = m_byKey[key];
        ++(isLate ? count.after : count.before);
        count.end = isLate ? std::max(count.end, span.end) : count.end;
    }

    /// The end of the last of those that usually launch, where at least `fewest` of them, and a fair share, came after.
    Nanos lateEnd(int64_t fewest, bool needsShare) const {
        Count all;
        for (const auto& [key, count] : m_byKey) {
            if (2 * count.launching <= count.before || count.launching == 0)
                continue;
            all = {0, all.before + count.before, all.after + count.after, std::max(all.end, count.end)};
        }
        const int64_t share = needsShare ? all.before / thresholds::kUntracedOperatorsOneIn : 0;
        return all.after >= std::max(fewest, share) ? all.end : kAllTime.start;
    }

private:
    struct Count {
        int64_t launching = 0;
        int64_t before = 0;
        int64_t after = 0;
        Nanos end = kAllTime.start;
    };
    Groups<Count> m_byKey;
};

/// Of the rank's process or, in a file that was cut, of one `only` of its threads.
std::optional<EarlyEnd> earlyEndOf(const Run& run, const Rank& rank, std::optional<ThreadId> only) {
    const Trace& trace = run.trace;
    const Process& process = trace.processes[rank.process];
    const bool lacksCalls = only && trace.threads[*only].calls.empty();
    Nanos lastCall = lacksCalls ? trace.threads[*only].operators.start[0] : kAllTime.start;
    for (const ThreadId thread : process.threads) {
        if (const Calls& calls = trace.threads[thread].calls; !calls.empty() && only.value_or(thread) == thread)
            lastCall = std::max(lastCall, calls.end.back());
    }
    Recurrences operators;
    Recurrences ranges;
    RangeRef previous;
    Nanos lastEnd = rank.ops.end[0];
    for (EventId op; op < rank.ops.size(); ++op) {
        lastEnd = trace.launchTime(rank.ops, op) <= lastCall ? std::max(lastEnd, rank.ops.end[op]) : lastEnd;
        if (!rank.ops.isKernel(op))
            continue;
        if (const RangeRef own = trace.operatorOf(rank.ops, op))
            operators.addLaunching(trace.operatorsOf(own.thread).name[own.range]);
        if (const RangeRef range = trace.rangeOf(rank.ops, op);
            range && std::exchange(previous, range).range != range.range)
            ranges.addLaunching(run.traits.family(trace.nameOf(range)));
    }
    for (const ThreadId id : process.threads) {
        const Thread& thread = trace.threads[id];
        const Nanos late = only.value_or(id) == id ? lastCall : kAllTime.end;
        for (EventId i; i < thread.operators.size(); ++i)
            operators.add(thread.operators.name[i], thread.operators.span(i), thread.operators.start[i] >= late);
        for (EventId i; i < thread.ranges.size(); ++i)
            ranges.add(run.traits.family(thread.ranges.name[i]), thread.ranges.span(i), thread.ranges.start[i] >= late);
    }
    const bool needsMany = !trace.files[process.file].isUnfinished || lacksCalls;
    const Nanos end = std::max(operators.lateEnd(needsMany ? thresholds::kFewestUntracedOperators : 1, needsMany),
                               ranges.lateEnd(needsMany ? int64_t(thresholds::kFewestSteps) : 1, needsMany));
    return end > lastCall ? std::optional(EarlyEnd{lastCall, lastEnd, end - lastCall}) : std::nullopt;
}

} // namespace

std::optional<EarlyEnd> earlyEndOf(const Run& run) {
    std::optional<EarlyEnd> first;
    if (!run.trace.hasOperatorLists)
        return first;
    const auto consider = [&](const std::optional<EarlyEnd>& own) {
        first = own && (!first || own->onGpu < first->onGpu) ? own : first;
    };
    for (const RankId id : run.workers) {
        const Rank& rank = run.trace.devices[id];
        const Process& process = run.trace.processes[rank.process];
        const bool isWhole = !run.trace.files[process.file].isUnfinished;
        consider(earlyEndOf(run, rank, std::nullopt));
        // Each thread's records are written by themselves, so a cut may take only the backward pass. The bound keeps
        // this linear.
        size_t triesLeft = isWhole ? 0 : 16;
        for (auto thread = process.threads.begin(); thread != process.threads.end() && triesLeft > 0; ++thread) {
            if (run.trace.threads[*thread].operators.empty())
                continue;
            --triesLeft;
            consider(earlyEndOf(run, rank, *thread));
        }
    }
    return first;
}

} // namespace nsx
