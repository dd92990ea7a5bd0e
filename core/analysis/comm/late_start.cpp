#include "core/analysis/comm/late_start.h"

namespace nsx {

double waitForLateStart(const Analysis& analysis) {
    const Run& run = *analysis.run;
    const Trace& trace = run.trace;
    Nanos waited = 0;
    for (const RankId id : run.workers) {
        const std::vector<CommCall>& calls = run.collectives.calls[id].list;
        const auto first =
            std::find_if(calls.begin(), calls.end(), [&](auto& call) { return run.collectives.of(call); });
        if (first == calls.end())
            continue;
        const Rank& rank = trace.devices[id];
        const Rank& last = trace.devices[run.collectives.of(*first)->lastRank];
        if (trace.fileOf(rank) == trace.fileOf(last))
            continue;
        const Nanos wait =
            overlapWith(analysis.spans[id], run.collectives.waitOf(*first, rank.ops.workSpan(first->op)));
        waited += std::clamp<Nanos>(recordingStart(trace, last) - recordingStart(trace, rank), 0, wait);
    }
    return 2 * waited > analysis.total[Part::CommWait] ? analysis.perWorker(double(waited)) : 0;
}

} // namespace nsx
