#include "core/analysis/host_code/waits/thread_waits.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"
#include "core/trace/innermost.h"

namespace nsx {
namespace {

struct Hold {
    Span span;
    ThreadId thread;
};

/// Each holder gets its own time, and the hand-overs next to it. The sampler's time is a stall by the profiler already.
void splitAmongHolders(const Trace& trace, const std::vector<Hold>& holds, ThreadId launcher, Span wait,
                       ThreadWaits& waits) {
    const size_t first = waits.size();
    Nanos time = wait.start;
    bool isHeld = false;
    size_t at = countBefore(holds, [&](const Hold& hold) { return hold.span.end <= wait.start; });
    for (; at < holds.size() && holds[at].span.start < wait.end; ++at) {
        const Span held = holds[at].span.clippedTo({time, wait.end});
        if (holds[at].thread == launcher || held.empty())
            continue;
        isHeld = true;
        if (!trace.threads[holds[at].thread].isProfilers)
            waits.push_back({{time, held.end}, ThreadWait::Gil, holds[at].thread, wait.start});
        else if (waits.size() > first && waits.back().span.end == time)
            waits.back().span.end = held.start;
        time = held.end;
    }
    if (waits.size() > first && time < wait.end)
        waits.push_back({{time, wait.end}, ThreadWait::Gil, waits.back().other, wait.start});
    else if (!isHeld && wait.length() >= thresholds::kShortestSleep)
        waits.push_back({wait, ThreadWait::Gil, std::nullopt, wait.start});
}

int64_t timesKeepingGil(const Thread& thread, Span span) {
    const auto samples = thread.pythonSamples.in(span);
    return std::count_if(samples.begin(), samples.end(),
                         [](const StackSample& sample) { return sample.state == StackSample::KeepsGil; });
}

/// Tells from the stacks of two threads when one kept the GIL from the other.
class Rivalry {
public:
    Rivalry(const Trace& trace, const HostCode& code, ThreadId launcher, ThreadId rival)
        : m_code(code), m_launcherId(launcher), m_rivalId(rival), m_launcher(trace.threads[launcher]),
          m_rival(trace.threads[rival]) {}

    /// A thread that keeps the GIL from the sampler, where the launcher hardly does, keeps it from the launcher too.
    void addBySamples(const Spans& stalls, ThreadWaits& waits) const {
        const Nanos period = m_code.period(m_rivalId, CodeLanguage::Python);
        ThreadWaits found;
        int64_t samples = 0;
        int64_t byLauncher = 0;
        int64_t byRival = 0;
        for (const Span stall : stalls) {
            const Span around = {stall.start - thresholds::kLongestGilWait, stall.end + thresholds::kLongestGilWait};
            const bool isKept = stall.length() > thresholds::kLongestGilWait
                                    ? double(timesKeepingGil(m_rival, stall) * period) >
                                          thresholds::kFilledGapShare * double(stall.length())
                                    : timesKeepingGil(m_rival, around) > 0;
            if (!isKept || isLauncherOnCpu(stall))
                continue;
            samples += std::ssize(m_launcher.pythonSamples.in(stall));
            byLauncher += timesKeepingGil(m_launcher, stall);
            byRival += timesKeepingGil(m_rival, stall);
            if (timesKeepingGil(m_launcher, stall) == 0)
                found.push_back({stall, ThreadWait::LikelyGil, m_rivalId});
        }
        if (byRival >= thresholds::kFewestStackSamples && thresholds::kKeptGilOneIn * byRival >= samples &&
            thresholds::kKeptGilOneIn * byLauncher < byRival)
            waits.insert(waits.end(), found.begin(), found.end());
    }

    void addByFrames(const Spans& stalls, ThreadWaits& waits) const {
        for (const Span stall : stalls) {
            if (stall.length() < kShortestTurn)
                continue;
            forEachInnermost(m_launcher.frames, stall, [&](Span piece, EventId) {
                if (isRivalsTurn(piece) || isRivalsLongCall(piece))
                    waits.push_back({piece, ThreadWait::LikelyGil, m_rivalId});
            });
        }
    }

private:
    /// A turn may begin a little before the wait does.
    static constexpr Nanos kShortestTurn = thresholds::kGilTurn - thresholds::kDispatchTime;

    /// Native code runs without the GIL.
    bool isLauncherOnCpu(Span span) const {
        const Nanos period = m_code.period(m_launcherId, CodeLanguage::Native);
        return 2 * m_code.awakeAmong(m_launcherId, m_launcher.cpuSamples.in(span)) * period > span.length();
    }

    /// A frame begins only with the GIL, so the rival has had a turn where its frames begin all along.
    bool isRivalsTurn(Span span) const {
        constexpr int64_t kSlices = 4;
        const Events& frames = m_rival.frames;
        bool isTurn = span.length() >= kShortestTurn && span.length() <= thresholds::kLongestGilWait;
        for (int64_t i = 0; isTurn && i < kSlices; ++i)
            isTurn = frames.firstFrom(span.slice(i, kSlices).start) != frames.firstFrom(span.slice(i, kSlices).end);
        return isTurn;
    }

    /// A garbage collection or a native call keeps the GIL to its end. Such a one begins and ends with the span.
    bool isRivalsLongCall(Span span) const {
        const NestedEvents& frames = m_rival.frames;
        EventId frame = span.length() > thresholds::kLongestGilWait ? frames.at(span.middle()) : kNone;
        if (frame == kNone || m_code.stacks[m_rival.frameStacks[frame]].isAsleep)
            return false;
        // A collection runs finalizers.
        while (frame != kNone && frames.end[frame] < span.end - thresholds::kGilTurn)
            frame = frames.parent[frame];
        return frame != kNone && std::abs(frames.start[frame] - span.start) <= thresholds::kGilTurn &&
               frames.end[frame] <= span.end + thresholds::kGilTurn;
    }

    const HostCode& m_code;
    ThreadId m_launcherId;
    ThreadId m_rivalId;
    const Thread& m_launcher;
    const Thread& m_rival;
};

} // namespace

void addRecordedGilWaits(const Trace& trace, const Process& process, HostCode& code) {
    std::vector<Hold> holds;
    for (const ThreadId thread : process.threads) {
        const Events& own = trace.threads[thread].gilHolds;
        for (EventId hold; hold < own.size(); ++hold)
            holds.push_back({own.span(hold), thread});
    }
    std::stable_sort(holds.begin(), holds.end(), [](const Hold& a, const Hold& b) { return a.span.end < b.span.end; });
    for (const ThreadId thread : process.threads) {
        const Events& waits = trace.threads[thread].gilWaits;
        for (EventId wait; code.threads[thread].launches && wait < waits.size(); ++wait)
            splitAmongHolders(trace, holds, thread, waits.span(wait), code.threads[thread].waits);
    }
}

ThreadWaits likelyGilWaits(const Trace& trace, const HostCode& code, ThreadId launcher, const Spans& stalls) {
    const Thread& own = trace.threads[launcher];
    ThreadWaits waits;
    for (const ThreadId id : trace.processes[own.process].threads) {
        const Thread& rival = trace.threads[id];
        if (id == launcher)
            continue;
        if (!own.frames.empty() && !rival.frames.empty())
            Rivalry(trace, code, launcher, id).addByFrames(stalls, waits);
        else if (!own.pythonSamples.empty() && timesKeepingGil(rival, kAllTime) >= thresholds::kFewestStackSamples)
            Rivalry(trace, code, launcher, id).addBySamples(stalls, waits);
    }
    return waits;
}

} // namespace nsx
