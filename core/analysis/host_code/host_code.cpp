#include "core/analysis/host_code/host_code.h"

#include "core/analysis/host_code/waits/thread_waits.h"
#include "core/analysis/run.h"
#include "core/analysis/thresholds.h"
#include "core/trace/innermost.h"

namespace nsx {
namespace {

/// The lower quartile of the intervals, as the CPU's sampler passes over a thread that sleeps.
Nanos periodOf(std::vector<Nanos> intervals) {
    if (intervals.empty())
        return thresholds::kUsualSamplingPeriod;
    const auto quartile = intervals.begin() + ptrdiff_t(intervals.size() / 4);
    std::nth_element(intervals.begin(), quartile, intervals.end());
    return *quartile;
}

class HostCodeReader {
public:
    explicit HostCodeReader(const Run& run) : m_run(run), m_trace(run.trace), m_tree(run.trace.stacks) {}

    HostCode read() {
        for (FunctionTraits& traits : describeFunctions(m_trace))
            m_code.functions.push_back({std::move(traits)});
        m_code.stacks.resize(m_tree.size());
        m_code.threads.resize(m_trace.threads.size());
        for (ThreadId thread; thread < m_trace.threads.size(); ++thread) {
            const Calls& calls = m_trace.threads[thread].calls;
            m_code.threads[thread].launches = std::any_of(calls.name.begin(), calls.name.end(), [&](NameId name) {
                return launchesKernels(m_run.traits.callKind(name));
            });
            if (m_code.threads[thread].launches)
                m_launchers.push_back(thread);
        }
        if (!m_tree.empty()) {
            findRecursion();
            describeStacks(findTrunk());
            chooseStandIns();
            measurePeriods();
            findDormantThreads();
        }
        findThreadWaits(m_run, m_code);
        return std::move(m_code);
    }

private:
    /// Walks the tree depth first, without a stack of its own.
    void findRecursion() {
        By<StackId, std::vector<StackId>> firstCallee(m_tree.size());
        By<StackId, std::vector<StackId>> sibling(m_tree.size());
        for (StackId stack(1); stack < m_tree.size(); ++stack)
            sibling[stack] = std::exchange(firstCallee[m_tree.caller(stack)], stack);
        By<FunctionId, std::vector<Index>> open(m_tree.functionCount());
        for (StackId stack = firstCallee[kEmptyStack]; stack != kEmptyStack;) {
            m_code.stacks[stack].isOutermost = open[m_tree.function(stack)]++ == 0;
            StackId next = firstCallee[stack];
            for (; next == kEmptyStack && stack != kEmptyStack; stack = m_tree.caller(stack)) {
                --open[m_tree.function(stack)];
                next = sibling[stack];
            }
            stack = next;
        }
    }

    /// Whether the thread is in a CUDA call then, or between two that follow each other closely.
    bool isUsingGpu(const Calls& calls, Nanos time) const {
        const EventId next = calls.firstFrom(time + 1);
        if (next == 0)
            return false;
        const EventId last = next.previous();
        return calls.end[last] > time
                   ? isCudaWork(m_run.traits.callKind(calls.name[last]))
                   : next < calls.size() && calls.start[next] - calls.end[last] < thresholds::kLauncherGap;
    }

    /// Returns the stacks in which, or beneath which, the GPU was seen in use.
    StackSet findTrunk() {
        By<StackId, std::vector<double>> uses(m_tree.size());
        std::array<double, 2> all{};
        const auto note = [&](StackId stack, CodeLanguage language) {
            ++uses[stack];
            ++all[size_t(language)];
        };
        for (const Thread& thread : m_trace.threads) {
            for (EventId call; !thread.frames.empty() && call < thread.calls.size(); ++call) {
                const EventId frame = isCudaWork(m_run.traits.callKind(thread.calls.name[call]))
                                          ? thread.frames.at(thread.calls.span(call).middle())
                                          : kNone;
                if (frame != kNone)
                    note(thread.frameStacks[frame], CodeLanguage::Python);
            }
            for (const CodeLanguage language : kCodeLanguages) {
                for (const StackSample& sample : samplesOf(thread, language)) {
                    // A late sample may show a stack from after the call.
                    if (sample.state != StackSample::KeepsGil && isUsingGpu(thread.calls, sample.time))
                        note(sample.stack, language);
                }
            }
        }
        const auto totals = m_code.totals(m_tree, uses);
        for (FunctionId id(1); id < totals.size(); ++id) {
            m_code.functions[id].usesGpu = totals[id] > 0;
            m_code.functions[id].isTrunk = totals[id] >= thresholds::kFewestRepeats &&
                                           thresholds::kTrunkOneIn * totals[id] >= all[size_t(m_tree[id].language)];
        }
        StackSet isAboveUse(m_tree.size());
        for (StackId stack(m_tree.size() - 1); stack > 0; --stack) {
            if (uses[stack] > 0 || isAboveUse[stack])
                isAboveUse[stack] = isAboveUse[m_tree.caller(stack)] = true;
        }
        return isAboveUse;
    }

    void describeStacks(const StackSet& isAboveUse) {
        for (StackId stack(1); stack < m_tree.size(); ++stack) {
            const HostCode::OfFunction& function = m_code.functions[m_tree.function(stack)];
            const HostCode::OfStack& caller = m_code.stacks[m_tree.caller(stack)];
            HostCode::OfStack& own = m_code.stacks[stack];
            // A collection may start anywhere. Otherwise the outer work is the reason for the inner.
            const bool collects = function.activity == Activity::Collecting;
            own.activity = caller.activity == Activity::None || collects ? function.activity : caller.activity;
            const bool isBuiltIn = m_tree[m_tree.function(stack)].file == kNoName;
            const bool canBeBlamed = function.origin == Origin::User ||
                                     (own.activity == Activity::None ? function.origin == Origin::Library
                                                                     : own.activity != caller.activity && !isBuiltIn);
            own.owner = canBeBlamed ? stack : caller.owner;
            own.byUser = function.origin == Origin::User ? stack : caller.byUser;
            // A library's wrapper stands in the trunk, and elsewhere too.
            own.suspect = function.isTrunk && isAboveUse[m_tree.caller(stack)] ? kEmptyStack
                          : canBeBlamed && !function.isTrunk                   ? stack
                                                                               : caller.suspect;
            own.isAsleep = function.sleeps;
        }
    }

    void chooseStandIns() {
        std::array<Groups<int64_t>, kActivityCount> counts;
        for (const Thread& thread : m_trace.threads) {
            for (const StackSample& sample : thread.cpuSamples) {
                const FunctionId owner = m_tree.function(m_code.stacks[sample.stack].owner);
                ++counts[size_t(m_code.functions[owner].activity)][owner];
            }
        }
        for (size_t activity = 1; activity < kActivityCount; ++activity) {
            if (!counts[activity].empty())
                m_code.nativeStandIns[activity] = FunctionId(counts[activity].largest().front()->key);
        }
    }

    void measurePeriods() {
        for (const CodeLanguage language : kCodeLanguages) {
            std::vector<std::vector<Nanos>> intervals(m_trace.files.size());
            for (const Thread& thread : m_trace.threads) {
                std::optional<Nanos> last;
                for (const StackSample& sample : samplesOf(thread, language)) {
                    if (language == CodeLanguage::Native && sample.state == StackSample::Asleep)
                        continue;
                    if (last && *last < sample.time)
                        intervals[m_trace.fileOf(thread)].push_back(sample.time - *last);
                    last = sample.time;
                }
            }
            std::vector<Nanos> periods(intervals.size());
            std::transform(intervals.begin(), intervals.end(), periods.begin(), periodOf);
            for (ThreadId thread; thread < m_trace.threads.size(); ++thread)
                m_code.threads[thread].periods[size_t(language)] = periods[m_trace.fileOf(m_trace.threads[thread])];
        }
    }

    /// Python's sampler does not see that a thread is in `time.sleep`, nor PyTorch that one is in a call that began
    /// before the capture.
    void findDormantThreads() {
        for (ThreadId id; id < m_trace.threads.size(); ++id) {
            const Thread& thread = m_trace.threads[id];
            Nanos held = 0;
            for (EventId hold; hold < thread.gilHolds.size(); ++hold)
                held += thread.gilHolds.duration(hold);
            if (!m_code.threads[id].launches &&
                double(held) <= (1 - thresholds::kDormantShare) * double(m_trace.gpuExtent.length()))
                m_code.threads[id].dormantIn = thread.frames.empty() ? steadyStack(thread) : standingStack(thread);
        }
    }

    /// Of the times at which the launching threads were sampled too: a thread's own samples may be of its work alone.
    StackId steadyStack(const Thread& thread) const {
        const StackSamples& samples = thread.pythonSamples;
        if (samples.empty())
            return kEmptyStack;
        size_t all = samples.size();
        for (const ThreadId other : m_launchers) {
            if (m_trace.fileOf(m_trace.threads[other]) == m_trace.fileOf(thread))
                all = std::max(all,
                               m_trace.threads[other].pythonSamples.in({samples[0].time, samples.back().time}).size());
        }
        Groups<size_t> counts;
        for (const StackSample& sample : samples)
            ++counts[sample.state == StackSample::Running ? sample.stack : kEmptyStack];
        const auto* top = counts.largest().front();
        return double(top->value) >= thresholds::kDormantShare * double(all) ? StackId(top->key) : kEmptyStack;
    }

    /// The innermost frame of a thread that began none during the capture, or only as that ended.
    StackId standingStack(const Thread& thread) const {
        const Span all = m_trace.gpuExtent;
        StackId standing;
        forEachInnermost(thread.frames, all, [&](Span piece, EventId frame) {
            if (frame != kNone && double(piece.length()) >= thresholds::kDormantShare * double(all.length()))
                standing = thread.frameStacks[frame];
        });
        return standing;
    }

    const Run& m_run;
    const Trace& m_trace;
    const StackTree& m_tree;
    std::vector<ThreadId> m_launchers;
    HostCode m_code;
};

} // namespace

FunctionId HostCode::blamed(const StackTree& tree, StackId stack) const {
    const FunctionId function = tree.function(stack);
    const FunctionId standIn = nativeStandIns[size_t(functions[function].activity)];
    return standIn != 0 && tree[function].language == CodeLanguage::Native ? standIn : function;
}

By<FunctionId, std::vector<double>> HostCode::totals(const StackTree& tree,
                                                     By<StackId, std::vector<double>> byStack) const {
    By<FunctionId, std::vector<double>> sums(tree.functionCount());
    for (StackId stack(tree.size() - 1); stack > 0; --stack) {
        byStack[tree.caller(stack)] += byStack[stack];
        sums[tree.function(stack)] += stacks[stack].isOutermost ? byStack[stack] : 0;
    }
    return sums;
}

Nanos HostCode::gilWaitIn(ThreadId thread, Span span) const {
    Nanos time = 0;
    forEachWait(thread, span, [&](Span piece, const ThreadWait* wait) {
        time += wait && wait->kind != ThreadWait::Result ? piece.length() : 0;
    });
    return time;
}

std::vector<CodeLanguage> languagesOf(const Trace& trace) {
    std::vector<CodeLanguage> found;
    for (const CodeLanguage language : kCodeLanguages) {
        if (std::any_of(trace.threads.begin(), trace.threads.end(), [language](const Thread& thread) {
                return hasFramesIn(thread, language) || !samplesOf(thread, language).empty();
            }))
            found.push_back(language);
    }
    return found;
}

HostCode readHostCode(const Run& run) {
    return HostCodeReader(run).read();
}

} // namespace nsx
