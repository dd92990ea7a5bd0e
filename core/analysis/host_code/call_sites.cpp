#include "core/analysis/host_code/call_sites.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

StackId middleOf(std::span<const StackSample> samples) {
    return samples.empty() ? kEmptyStack : samples[samples.size() / 2].stack;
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
    m_all += time;
    if (run.trace.stacks.empty())
        return;
    const bool isNew = std::exchange(m_lastCall, std::pair(thread, call)) != std::pair(thread, call);
    if (isNew)
        m_lastStack = stackOfCall(run, thread, call);
    if (run.hostCode.stacks[m_lastStack].owner == kEmptyStack)
        return;
    Sum& sum = m_byStack[m_lastStack];
    sum.time += time;
    sum.calls += isNew ? 1 : 0;
    m_known += time;
}

double CallSites::coverage() const {
    return ratio(double(m_known), double(m_all));
}

std::vector<CallSites::Site> CallSites::largest(const Run& run) const {
    const StackTree& tree = run.trace.stacks;
    // Short calls miss Python's samples, and would be told apart from the same line's long ones by their native stacks.
    const auto isOfPython = [&](uint64_t stack) {
        return tree[tree.function(StackId(stack))].language == Language::Python;
    };
    const bool hasPython =
        std::any_of(m_byStack.begin(), m_byStack.end(), [&](auto& entry) { return isOfPython(entry.key); });
    Groups<Site> sites;
    Sum all;
    for (const auto* entry : m_byStack.largest([](const Sum& sum) { return sum.time; })) {
        if (isOfPython(entry->key) != hasPython)
            continue;
        const HostCode::OfStack& stack = run.hostCode.stacks[StackId(entry->key)];
        Site& site = sites[pairKey(tree.function(stack.owner), uint32_t(tree.line(stack.owner)))];
        if (site.frame == kEmptyStack)
            site = {stack.owner, stack.byUser == stack.owner ? kEmptyStack : stack.byUser};
        site.share += double(entry->value.time);
        site.calls += entry->value.calls;
        all = {all.time + entry->value.time, all.calls + entry->value.calls};
    }
    std::vector<Site> largest;
    if (all.calls < thresholds::kFewestStackSamples && 2 * all.time <= m_all)
        return largest;
    for (const auto* entry : sites.largest([](const Site& site) { return site.share; }))
        largest.emplace_back(entry->value).share = ratio(entry->value.share, double(all.time));
    return largest;
}

} // namespace nsx
