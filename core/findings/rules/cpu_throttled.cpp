#include "core/analysis/budget/host_stops.h"
#include "core/findings/rules/rules.h"

namespace nsx {

void findCpuThrottled(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    if (!inquiry.matters(inquiry.mean(double(inquiry.budget().idle()))))
        return;
    // Each machine has a timer of its own, and all ranks wait for any of them.
    std::vector<bool> isAsked(run.trace.files.size());
    std::vector<Span> gaps;
    HostStops most;
    for (const RankId rank : inquiry.ranks()) {
        const Index file = run.trace.fileOf(run.trace.devices[rank]);
        if (isAsked[file])
            continue;
        isAsked[file] = true;
        HostStops stops = findHostStops(run, rank, inquiry.spans(rank));
        gaps.insert(gaps.end(), stops.gaps.begin(), stops.gaps.end());
        if (stops.gaps.size() > most.gaps.size())
            most = std::move(stops);
    }
    const Spans stopped = unionOf(std::move(gaps));
    Loss loss = inquiry.emptyLoss();
    std::vector<Spans> lost(run.trace.rankCount);
    Budget struck;
    for (const RankId rank : inquiry.ranks()) {
        lost[rank] = run.ledger(rank).spansOf(intersection(stopped, inquiry.spans(rank)),
                                              [](Part part) { return isIdle(part) || part == Part::CommWait; });
        struck += run.ledger(rank).budget(lost[rank]);
        for (const Span span : lost[rank])
            inquiry.charge(loss, rank, span);
    }
    if (!inquiry.matters(loss.total))
        return;

    Finding finding = inquiry.open("cpu_throttled", loss);
    finding.causes = {struck.largest([](Part) { return true; }).front()};
    finding.title = "A CPU quota stops the whole host";
    finding.headline = {"CPU-throttled: all threads stop together and go on at a fixed tick, which costs %1.",
                        finding.cost.phrase()};
    inquiry.predictFix(finding, {{Edit::Unthrottled}});
    finding.outlook = {"Lifting the quota would take %1.", finding.improvement()};
    finding.addEvidence(
        "%1 times, no thread does anything for about %2, wherever it was. Each stop ends on a grid of %3, "
        "as when a container has used up its CPU time for the period.",
        figure::Count{int64_t(most.gaps.size())}, figure::Time{most.usualLength}, figure::Time{double(most.period)});
    finding.advice
        << "Confirm it by `nr_throttled` in `/sys/fs/cgroup/cpu.stat`. Then raise the container's CPU limit, or "
           "use fewer busy threads (`OMP_NUM_THREADS`): one that spins uses a whole core's quota.";
    inquiry.adviseForEngine(finding, "cpus");
    findings.push_back(std::move(finding));
    inquiry.claim(lost);
}

} // namespace nsx
