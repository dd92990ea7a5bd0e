#include "core/timeline/lanes/idle_gaps.h"

namespace nsx {

std::unique_ptr<DerivedEvents> longIdleGaps(const Run& run, Index rank) {
    // Shorter ones are as many as the kernels.
    constexpr Nanos kShortest = 40 * kMicrosecond;
    const Account& account = run.accounts[rank];
    auto gaps = std::make_unique<DerivedEvents>();
    Span gap;
    const auto closeGap = [&] {
        if (gap.length() >= kShortest) {
            const Part cause = account.ledger.budget(gap).largest(isIdle).front();
            Stall longest;
            forEachStall(account.stalls, {gap}, [&](const Stall& stall, Span) {
                if (stall.cause == cause && stall.span.length() > longest.span.length())
                    longest = stall;
            });
            const bool isPause = 2 * overlapWith(run.steps.pauses, gap) > gap.length();
            gaps->append(gap, longest.range);
            gaps->origin.append({kNone, Index(isPause ? Part::Unknown : cause)});
        }
        gap = {};
    };
    account.ledger.forEach(run.trace.gpuExtent, [&](Span piece, Part part) {
        if (isIdle(part))
            gap = gap.empty() ? piece : gap.unitedWith(piece);
        else
            closeGap();
    });
    closeGap();
    return gaps;
}

} // namespace nsx
