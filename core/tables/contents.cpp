#include "core/tables/contents.h"

#include "core/analysis/operators/operator_call.h"
#include "core/analysis/replay/replay.h"

#include <algorithm>

namespace nsx {
namespace {

template <typename List, typename Test>
bool holdsAny(const List& list, const Test& test) {
    return std::any_of(list.begin(), list.end(), test);
}

template <typename List>
bool anyThreadHas(const Analysis& analysis, List Thread::*list) {
    return holdsAny(analysis.trace().threads, [list](const Thread& thread) { return !(thread.*list).empty(); });
}

bool hasCounter(const Analysis& analysis, Counter::Role first, Counter::Role last) {
    return holdsAny(analysis.trace().counters,
                    [=](const Counter& one) { return one.role >= first && one.role <= last; });
}

} // namespace

bool hasKernels(const Analysis& analysis) {
    return analysis.trace().rankCount > 0;
}

bool hasSteps(const Analysis& analysis) {
    return !analysis.run->steps.list.empty();
}

bool hasPauses(const Analysis& analysis) {
    return overlapWith(analysis.run->steps.pauses, analysis.bounds) > 0;
}

bool hasStalls(const Analysis& analysis) {
    return holdsAny(analysis.run->workers, [&](RankId rank) { return !analysis.run->accounts[rank].stalls.empty(); });
}

bool hasLayers(const Analysis& analysis) {
    return analysis.model.has_value();
}

bool hasRoles(const Analysis& analysis) {
    return analysis.model && analysis.model->hasRoles;
}

bool hasReplay(const Analysis& analysis) {
    return analysis.replay->isSound();
}

bool hasRanges(const Analysis& analysis) {
    return anyThreadHas(analysis, &Thread::ranges);
}

bool hasLabelledKernels(const Analysis& analysis) {
    return hasKernels(analysis) && hasRanges(analysis);
}

bool hasOperators(const Analysis& analysis) {
    for (NameId name; name < analysis.trace().names.size(); ++name) {
        if (OperatorCall::of(analysis.trace(), name))
            return true;
    }
    return false;
}

bool hasStacks(const Analysis& analysis) {
    return !languagesOf(analysis.trace()).empty();
}

bool hasCalls(const Analysis& analysis) {
    return anyThreadHas(analysis, &Thread::calls);
}

bool hasLaunches(const Analysis& analysis) {
    return hasKernels(analysis) && hasCalls(analysis);
}

bool hasLibraryCalls(const Analysis& analysis) {
    return anyThreadHas(analysis, &Thread::libraryCalls);
}

bool hasOsCalls(const Analysis& analysis) {
    return anyThreadHas(analysis, &Thread::osCalls);
}

bool hasCopies(const Analysis& analysis) {
    return holdsAny(analysis.trace().devices, [](const Rank& device) { return !device.transfers.empty(); });
}

bool hasAllocations(const Analysis& analysis) {
    return hasCounter(analysis, Counter::Allocated, Counter::Tensors);
}

bool hasCollectives(const Analysis& analysis) {
    return !analysis.comm.bySize.empty();
}

bool hasMatchedCollectives(const Analysis& analysis) {
    for (RankId rank; rank < analysis.trace().rankCount; ++rank) {
        if (analysis.comm.punctuality(rank).calls > 0)
            return true;
    }
    return false;
}

bool hasLinkCounters(const Analysis& analysis) {
    // A lone GPU reports its idle links too.
    return hasCollectives(analysis) && hasCounter(analysis, Counter::NvlinkRx, Counter::NvlinkTx);
}

bool hasGpuMetrics(const Analysis& analysis) {
    return hasCounter(analysis, Counter::SmActive, Counter::DramWrite);
}

bool hasSmiSamples(const Analysis& analysis) {
    return !analysis.run->sideFiles.gpus.empty();
}

bool hasSeveralFiles(const Analysis& analysis) {
    return analysis.trace().files.size() > 1;
}

} // namespace nsx
