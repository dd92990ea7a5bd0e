#include "core/analysis/operators/untraced_end.h"

#include "core/analysis/thresholds.h"

namespace nsx {

Nanos untracedEnd(const Trace& trace) {
    if (!trace.hasOperatorLists)
        return 0;
    By<NameId, std::vector<bool>> launches(trace.names.size());
    Nanos longest = 0;
    for (const Rank& rank : trace.ranks()) {
        int64_t launched = 0;
        for (EventId op; op < rank.ops.size(); ++op) {
            if (const RangeRef ref = rank.ops.isKernel(op) ? trace.operatorOf(rank.ops, op) : RangeRef()) {
                launches[trace.operatorsOf(ref.thread).name[ref.range]] = true;
                ++launched;
            }
        }
        const std::vector<ThreadId>& threads = trace.processes[rank.process].threads;
        Span after = {kAllTime.start, kAllTime.start};
        for (const ThreadId thread : threads) {
            if (const Calls& calls = trace.threads[thread].calls; !calls.empty())
                after.start = std::max(after.start, calls.end.back());
        }
        int64_t late = 0;
        for (const ThreadId thread : threads) {
            const NestedEvents& operators = trace.operatorsOf(thread);
            for (EventId i = operators.firstFrom(after.start); launched > 0 && i < operators.size(); ++i) {
                late += launches[operators.name[i]] ? 1 : 0;
                after.end = launches[operators.name[i]] ? std::max(after.end, operators.end[i]) : after.end;
            }
        }
        if (late >= std::max(thresholds::kFewestUntracedOperators, launched / thresholds::kUntracedOperatorsOneIn))
            longest = std::max(longest, after.length());
    }
    return longest;
}

} // namespace nsx
