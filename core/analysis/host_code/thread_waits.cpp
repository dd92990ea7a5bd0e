#include "core/analysis/host_code/thread_waits.h"

#include "core/analysis/budget/innermost.h"
#include "core/analysis/run.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/base/search.h"

namespace nsx {
namespace {

using Waits = std::vector<ThreadWait>;

/// Those of one process.
class WaitFinder {
public:
    WaitFinder(const Run& run, const HostCode& code, const Process& process)
        : m_trace(run.trace), m_code(code), m_process(process) {
        for (const ThreadId thread : process.threads) {
            const Events& holds = m_trace.threads[thread].gilHolds;
            for (EventId hold; hold < holds.size(); ++hold)
                m_holds.push_back({holds.span(hold), thread});
        }
        std::stable_sort(m_holds.begin(), m_holds.end(), [](auto& a, auto& b) { return a.span.end < b.span.end; });
    }

    /// `stalls` are the times in which the GPU waited for that thread's own work.
    Waits waitsOf(ThreadId launcher, const Spans& stalls) {
        Waits all = recordedGilWaits(launcher);
        const Spans asleep = asleepIn(launcher, stalls);
        if (m_holds.empty())
            addLikelyGilWaits(launcher, difference(stalls, asleep), all);
        Spans still = unsampledIn(launcher, stalls);
        still.insert(still.end(), asleep.begin(), asleep.end());
        std::vector<Span> forGil(all.size());
        std::transform(all.begin(), all.end(), forGil.begin(), std::mem_fn(&ThreadWait::span));
        addWaitsForResults(launcher, difference(unionOf(std::move(still)), unionOf(std::move(forGil))), all);
        std::stable_sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.span.start < b.span.start; });
        Waits apart;
        for (ThreadWait wait : all) {
            wait.span.start = apart.empty() ? wait.span.start : std::max(wait.span.start, apart.back().span.end);
            if (!wait.span.empty())
                apart.push_back(wait);
        }
        return apart;
    }

private:
    struct Hold {
        Span span;
        ThreadId thread;
    };

    Nanos periodOf(ThreadId thread) const {
        return m_code.threads[thread].periods[size_t(bestLanguageOf(m_trace.threads[thread]))];
    }

    /// Each goes to the program's thread that held the GIL longest meanwhile. One that is mostly for the profiler's is
    /// a stall by the profiler already.
    Waits recordedGilWaits(ThreadId launcher) const {
        Waits waits;
        const Events& recorded = m_trace.threads[launcher].gilWaits;
        for (EventId i; i < recorded.size(); ++i) {
            ThreadWait wait = {recorded.span(i)};
            Nanos longest = 0;
            Nanos byProfiler = 0;
            size_t at = countBefore(m_holds, [&](const Hold& hold) { return hold.span.end <= wait.span.start; });
            for (; at < m_holds.size() && m_holds[at].span.start < wait.span.end; ++at) {
                const Nanos held = m_holds[at].thread == launcher ? 0 : m_holds[at].span.overlap(wait.span);
                if (m_trace.threads[m_holds[at].thread].isProfilers)
                    byProfiler += held;
                else if (std::exchange(longest, std::max(longest, held)) < held)
                    wait.other = m_holds[at].thread;
            }
            if (2 * byProfiler <= wait.span.length() &&
                (wait.other || (byProfiler == 0 && wait.span.length() >= thresholds::kShortestSleep)))
                waits.push_back(wait);
        }
        return waits;
    }

    Spans asleepIn(ThreadId id, const Spans& stalls) const {
        const Thread& thread = m_trace.threads[id];
        Spans asleep;
        for (const Span stall : stalls) {
            forEachInnermost(thread.frames, stall, [&](Span piece, EventId frame) {
                if (frame != kNone && m_code.isAsleep(id, thread.frameStacks[frame]))
                    appendSpan(asleep, piece);
            });
            if (const auto samples = thread.pythonSamples.in(stall); 2 * awakeAmong(id, samples) < std::ssize(samples))
                appendSpan(asleep, stall);
        }
        return asleep;
    }

    int64_t awakeAmong(ThreadId thread, std::span<const StackSample> samples) const {
        return std::count_if(samples.begin(), samples.end(),
                             [&](const StackSample& sample) { return !m_code.isAsleep(thread, sample); });
    }

    /// The CPU's sampler shows a sleep only by its silence.
    Spans unsampledIn(ThreadId id, Spans stalls) const {
        const Thread& thread = m_trace.threads[id];
        const CodeLanguage language = bestLanguageOf(thread);
        std::erase_if(stalls, [&](Span stall) {
            return hasFramesIn(thread, language) ||
                   2 * awakeAmong(id, samplesOf(thread, language).in(stall)) >= stall.length() / periodOf(id);
        });
        return stalls;
    }

    const Spans& awakeTimeOf(ThreadId id) {
        const auto [entry, isNew] = m_awake.try_emplace(id);
        if (!isNew)
            return entry->second;
        const Thread& thread = m_trace.threads[id];
        forEachInnermost(thread.frames, m_trace.extent, [&, &awake = entry->second](Span piece, EventId frame) {
            if (frame != kNone && !m_code.isAsleep(id, thread.frameStacks[frame]))
                appendSpan(awake, piece);
        });
        for (const StackSample& sample : samplesOf(thread, bestLanguageOf(thread))) {
            if (!m_code.isAsleep(id, sample))
                appendSpan(entry->second, Span{0, periodOf(id)}.shifted(sample.time - periodOf(id) / 2));
        }
        return entry->second;
    }

    /// A thread that is as busy at other times may have nothing to do with the launcher.
    void addWaitsForResults(ThreadId launcher, const Spans& asleep, Waits& waits) {
        if (asleep.size() < thresholds::kFewestRepeats)
            return;
        const Span all = asleep.front().unitedWith(asleep.back());
        const auto sleep = double(totalLength(asleep));
        std::vector<ThreadId> workers;
        for (const ThreadId other : m_process.threads) {
            if (other == launcher || m_trace.threads[other].isProfilers)
                continue;
            const Spans& awake = awakeTimeOf(other);
            const Spans shared = intersection(awake, asleep);
            const auto meanwhile = double(totalLength(shared));
            const double otherwise = double(overlapWith(awake, all)) - meanwhile;
            if (shared.size() >= thresholds::kFewestRepeats && thresholds::kMentionOneIn * meanwhile > sleep &&
                meanwhile / sleep > 2 * ratio(otherwise, double(all.length()) - sleep))
                workers.push_back(other);
        }
        for (const Span span : asleep) {
            const auto busyTime = [&](ThreadId worker) { return overlapWith(awakeTimeOf(worker), span); };
            const auto busiest = std::max_element(workers.begin(), workers.end(),
                                                  [&](ThreadId a, ThreadId b) { return busyTime(a) < busyTime(b); });
            if (busiest != workers.end() && 2 * busyTime(*busiest) > span.length())
                waits.push_back({span, ThreadWait::Result, *busiest});
        }
    }

    int64_t timesKeepingGil(ThreadId thread, Span span) const {
        const auto samples = m_trace.threads[thread].pythonSamples.in(span);
        return std::count_if(samples.begin(), samples.end(),
                             [](const StackSample& sample) { return sample.state == StackSample::KeepsGil; });
    }

    /// A thread that keeps the GIL from the sampler, where the launcher hardly does, keeps it from the launcher too.
    void addWaitsBySamples(ThreadId launcher, ThreadId rival, const Spans& stalls, Waits& waits) const {
        Waits found;
        int64_t samples = 0;
        int64_t byLauncher = 0;
        int64_t byRival = 0;
        for (const Span stall : stalls) {
            const Span around = {stall.start - thresholds::kLongestGilWait, stall.end + thresholds::kLongestGilWait};
            const bool isKeptThroughout = double(timesKeepingGil(rival, stall) * periodOf(rival)) >
                                          thresholds::kFilledGapShare * double(stall.length());
            if (stall.length() > thresholds::kLongestGilWait ? !isKeptThroughout : timesKeepingGil(rival, around) == 0)
                continue;
            samples += std::ssize(m_trace.threads[launcher].pythonSamples.in(stall));
            byLauncher += timesKeepingGil(launcher, stall);
            byRival += timesKeepingGil(rival, stall);
            if (timesKeepingGil(launcher, stall) == 0)
                found.push_back({stall, ThreadWait::LikelyGil, rival});
        }
        if (byRival >= thresholds::kFewestStackSamples && thresholds::kKeptGilOneIn * byRival >= samples &&
            thresholds::kKeptGilOneIn * byLauncher < byRival)
            waits.insert(waits.end(), found.begin(), found.end());
    }

    /// A frame begins only with the GIL, so the rival has had a turn where its frames begin all along.
    bool isRivalsTurn(ThreadId rival, Span span) const {
        constexpr int64_t kSlices = 4;
        const Events& frames = m_trace.threads[rival].frames;
        bool isTurn = span.length() >= thresholds::kGilTurn - thresholds::kDispatchTime &&
                      span.length() <= thresholds::kLongestGilWait;
        for (int64_t i = 0; isTurn && i < kSlices; ++i)
            isTurn = frames.firstFrom(span.slice(i, kSlices).start) != frames.firstFrom(span.slice(i, kSlices).end);
        return isTurn;
    }

    /// A garbage collection or a native call keeps the GIL to its end. Such a one begins and ends with the span.
    bool isRivalsLongCall(ThreadId rival, Span span) const {
        const Thread& thread = m_trace.threads[rival];
        EventId frame = span.length() > thresholds::kLongestGilWait ? thread.frames.at(span.middle()) : kNone;
        if (frame == kNone || m_code.stacks[thread.frameStacks[frame]].isAsleep)
            return false;
        // A collection runs finalizers.
        while (frame != kNone && thread.frames.end[frame] < span.end - thresholds::kGilTurn)
            frame = thread.frames.parent[frame];
        return frame != kNone && std::abs(thread.frames.start[frame] - span.start) <= thresholds::kGilTurn &&
               thread.frames.end[frame] <= span.end + thresholds::kGilTurn;
    }

    void addWaitsByFrames(ThreadId launcher, ThreadId rival, const Spans& stalls, Waits& waits) const {
        for (const Span stall : stalls) {
            forEachInnermost(m_trace.threads[launcher].frames, stall, [&](Span piece, EventId) {
                if (isRivalsTurn(rival, piece) || isRivalsLongCall(rival, piece))
                    waits.push_back({piece, ThreadWait::LikelyGil, rival});
            });
        }
    }

    void addLikelyGilWaits(ThreadId launcher, const Spans& stalls, Waits& waits) const {
        const Thread& own = m_trace.threads[launcher];
        Spans longStalls = stalls;
        std::erase_if(longStalls, [](Span stall) { return stall.length() < thresholds::kGilTurn / 2; });
        for (const ThreadId rival : m_process.threads) {
            if (rival != launcher && !own.frames.empty() && !m_trace.threads[rival].frames.empty())
                addWaitsByFrames(launcher, rival, longStalls, waits);
            else if (rival != launcher && !own.pythonSamples.empty() &&
                     timesKeepingGil(rival, kAllTime) >= thresholds::kFewestStackSamples)
                addWaitsBySamples(launcher, rival, stalls, waits);
        }
    }

    const Trace& m_trace;
    const HostCode& m_code;
    const Process& m_process;
    std::vector<Hold> m_holds; ///< Of all its threads.
    std::map<ThreadId, Spans> m_awake;
};

} // namespace

void findThreadWaits(const Run& run, HostCode& code) {
    const Trace& trace = run.trace;
    By<ThreadId, std::vector<std::vector<Span>>> stalls(trace.threads.size());
    for (RankId rank; !trace.stacks.empty() && rank < trace.rankCount; ++rank) {
        for (const Stall& stall : run.accounts[rank].stalls) {
            if (stall.cause == Part::Host)
                stalls[stall.thread].push_back(stall.span);
        }
    }
    for (const Process& process : trace.processes) {
        WaitFinder finder(run, code, process);
        for (const ThreadId thread : process.threads) {
            if (code.threads[thread].launches)
                code.threads[thread].waits = finder.waitsOf(thread, unionOf(std::move(stalls[thread])));
        }
    }
}

} // namespace nsx
