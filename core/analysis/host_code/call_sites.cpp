#include "core/analysis/host_code/call_sites.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

StackId middleOf(std::span<const StackSample> samples) {
    return samples.empty() ? kEmptyStack : samples[samples.size() / 2].stack;
}

/// Classes that are a factor of four wide, from a call that does not wait up to the usual period of sampling.
int lengthClassOf(Span call) {
    int lengthClass = 0;
    for (Nanos bound = 4 * thresholds::kCallTime; bound <= call.length() && bound < thresholds::kUsualSamplingPeriod;
         bound *= 4)
        ++lengthClass;
    return lengthClass;
}

} // namespace

StackId stackOfCall(const Run& run, ThreadId id, Span call) {
    const Thread& thread = run.trace.threads[id];
    if (const EventId frame = thread.frames.at(call.middle()); frame != kNone)
        return thread.frameStacks[frame];
    if (!thread.pythonBacktraces.empty()) {
        // It is taken as the call returns, and so at times just after it.
        const EventId next = thread.calls.firstFrom(call.end);
        const Nanos until = std::min(call.end + thresholds::kShortestSleep,
                                     next < thread.calls.size() ? thread.calls.start[next] : kAllTime.end);
        if (const auto found = thread.pythonBacktraces.in({call.start, until}); !found.empty())
            return found.front().stack;
    }
    for (const StackSamples* list : {&thread.pythonSamples, &thread.nativeBacktraces, &thread.cpuSamples}) {
        if (const StackId stack = middleOf(list->in(call)); stack != kEmptyStack)
            return stack;
    }
    return kEmptyStack;
}

void CallSites::add(const Run& run, ThreadId thread, Span call, Nanos time) {
    if (run.trace.stacks.empty())
        return;
    Alike& alike = m_byLength[lengthClassOf(call)];
    alike.time += time;
    const bool isNew = std::exchange(m_lastCall, std::pair(thread, call)) != std::pair(thread, call);
    if (isNew)
        m_lastStack = stackOfCall(run, thread, call);
    if (run.hostCode.stacks[m_lastStack].owner == kEmptyStack)
        return;
    Sum& sum = alike.byStack[m_lastStack];
    sum = {sum.time + time, sum.calls + (isNew ? 1 : 0)};
}

std::vector<CallSites::Site> CallSites::largest(const Run& run) const {
    const StackTree& tree = run.trace.stacks;
    // The calls that miss Python's samples would seem to come from another place than the same line's others.
    const auto isOfPython = [&](const auto& entry) {
        return tree[tree.function(StackId(entry.key))].language == CodeLanguage::Python;
    };
    bool hasPython = false;
    double all = 0;
    for (const auto& [length, alike] : m_byLength) {
        hasPython |= std::any_of(alike.byStack.begin(), alike.byStack.end(), isOfPython);
        all += double(alike.time);
    }
    struct Tally {
        Site site;
        double seen = 0; ///< Of its share, that of the calls with a stack.
    };
    Groups<Tally> tallies;
    for (const auto& [length, alike] : m_byLength) {
        Sum known;
        for (const auto& entry : alike.byStack) {
            if (isOfPython(entry) == hasPython)
                known = {known.time + entry.value.time, known.calls + entry.value.calls};
        }
        const double factor =
            size_t(known.calls) >= thresholds::kFewestRepeats ? ratio(double(alike.time), double(known.time)) : 1;
        for (const auto& entry : alike.byStack) {
            if (isOfPython(entry) != hasPython)
                continue;
            const HostCode::OfStack& stack = run.hostCode.stacks[StackId(entry.key)];
            auto& [site, seen] = tallies[pairKey(tree.function(stack.owner), uint32_t(tree.line(stack.owner)))];
            const double share = ratio(double(entry.value.time), all);
            site = {stack.owner, stack.byUser == stack.owner ? kEmptyStack : stack.byUser, site.share + factor * share,
                    site.calls + entry.value.calls};
            seen += share;
        }
    }
    std::vector<Site> sites;
    for (const auto* entry : tallies.largest([](const Tally& tally) { return tally.site.share; })) {
        if (const auto& [site, seen] = entry->value;
            site.calls >= thresholds::kFewestStackSamples || 2 * seen > site.share)
            sites.emplace_back(site).isEstimated = site.share > seen * thresholds::kEstimatedFactor;
    }
    return sites;
}

} // namespace nsx
