#pragma once

#include "core/analysis/host_code/function_traits.h"

namespace nsx {

struct Run;

/// Whether each stack of a trace belongs to it.
using StackSet = By<StackId, std::vector<bool>>;

/// A time in which a launching thread only waited for another.
struct ThreadWait {
    enum Kind : uint8_t {
        Gil,
        LikelyGil, ///< The trace has no record of the GIL, but the other ran Python meanwhile.
        Result,    ///< It slept, and the other works mostly while it does.
    };

    Span span;
    Kind kind = Gil;
    std::optional<ThreadId> other; ///< Nothing where no thread is known to have held the GIL.
    Nanos since = 0;               ///< When a recorded wait began, of which this may be one holder's part.
};

/// What a run's stacks mean, worked out once. O(stacks + samples + frames).
struct HostCode {
    struct OfFunction : FunctionTraits {
        bool usesGpu = false;
        /// Much of the launching happens inside it, as in a step's loop. Only its own code can be at fault.
        bool isTrunk = false;
    };
    /// Each StackId in it is the stack itself, one of its callers, or empty.
    struct OfStack {
        StackId owner;   ///< The innermost frame that can be blamed.
        StackId suspect; ///< The same, but none from the trunk or from outside it.
        StackId byUser;  ///< The innermost frame of the user's code.
        Activity activity = Activity::None;
        bool isAsleep = false;
        bool isOutermost = true; ///< Its function is not among its callers.
    };
    struct OfThread {
        std::array<Nanos, 2> periods{}; ///< Of its samples, by language.
        bool launches = false;
        /// The one stack in which a side thread is nearly always found, and so presumably asleep.
        StackId dormantIn;
        std::vector<ThreadWait> waits; ///< In order, and none overlaps another.
    };

    By<FunctionId, std::vector<OfFunction>> functions;
    By<StackId, std::vector<OfStack>> stacks;
    By<ThreadId, std::vector<OfThread>> threads;
    /// Native stacks are often cut short, so one function stands for all of a recognised activity.
    std::array<FunctionId, kActivityCount> nativeStandIns{};

    bool isAsleep(ThreadId thread, StackId stack) const {
        return stacks[stack].isAsleep || stack == threads[thread].dormantIn;
    }
    bool isAsleep(ThreadId thread, const StackSample& sample) const {
        return sample.state == StackSample::Asleep || isAsleep(thread, sample.stack);
    }
    int64_t awakeAmong(ThreadId thread, std::span<const StackSample> samples) const {
        return std::count_if(samples.begin(), samples.end(),
                             [&](const StackSample& one) { return !isAsleep(thread, one); });
    }
    Nanos period(ThreadId thread, CodeLanguage language) const { return threads[thread].periods[size_t(language)]; }
    /// The innermost frame that can be blamed or, of a stack without one, the innermost of all.
    StackId shownFrame(StackId stack) const { return stacks[stack].owner == kEmptyStack ? stack : stacks[stack].owner; }
    /// The function under whose name that frame is blamed.
    FunctionId blamed(const StackTree& tree, StackId stack) const;
    /// For each function, the sum of `byStack` over the stacks that hold it, however often.
    By<FunctionId, std::vector<double>> totals(const StackTree& tree, By<StackId, std::vector<double>> byStack) const;

    /// Calls `visit(piece, wait)` for the pieces of `span`, in order; `wait` is null where the thread did not wait.
    template <typename Visit>
    void forEachWait(ThreadId thread, Span span, const Visit& visit) const {
        const std::vector<ThreadWait>& waits = threads[thread].waits;
        auto wait = std::partition_point(waits.begin(), waits.end(),
                                         [&](const ThreadWait& one) { return one.span.end <= span.start; });
        for (; wait != waits.end() && wait->span.start < span.end; ++wait) {
            const Span piece = wait->span.clippedTo(span);
            if (span.start < piece.start)
                visit(Span{span.start, piece.start}, static_cast<const ThreadWait*>(nullptr));
            visit(piece, &*wait);
            span.start = piece.end;
        }
        if (!span.empty())
            visit(span, static_cast<const ThreadWait*>(nullptr));
    }
    /// How much of `span` the thread spent waiting for the GIL.
    Nanos gilWaitIn(ThreadId thread, Span span) const;
};

/// Needs the run's accounts.
HostCode readHostCode(const Run& run);

/// Those in which the run has samples or frames, Python first.
std::vector<CodeLanguage> languagesOf(const Trace& trace);
/// Python, where the thread has any stack in it.
inline CodeLanguage bestLanguageOf(const Thread& thread) {
    return thread.frames.empty() && thread.pythonSamples.empty() ? CodeLanguage::Native : CodeLanguage::Python;
}
inline const StackSamples& samplesOf(const Thread& thread, CodeLanguage language) {
    return language == CodeLanguage::Python ? thread.pythonSamples : thread.cpuSamples;
}
/// Whether its stacks in that language are recorded call by call, rather than sampled.
inline bool hasFramesIn(const Thread& thread, CodeLanguage language) {
    return language == CodeLanguage::Python && !thread.frames.empty();
}

} // namespace nsx
