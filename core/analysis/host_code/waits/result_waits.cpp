#include "core/analysis/host_code/waits/thread_waits.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"
#include "core/base/format.h"
#include "core/trace/innermost.h"

// A trace does not record who woke a thread. A sleep counts as a wait for a thread whose work fits it, time and again.

namespace nsx {
namespace {

class ResultFinder {
public:
    ResultFinder(const Trace& trace, const HostCode& code, const HostStalls& stalls)
        : m_trace(trace), m_code(code), m_stalls(stalls), m_work(stalls.size()) {
        for (ThreadId id; id < stalls.size(); ++id) {
            if (code.threads[id].launches || trace.threads[id].tid == trace.processes[trace.threads[id].process].pid)
                m_leaders.push_back(id);
        }
    }

    /// A thread of its own process goes first. Of other processes, such as a scheduler's or another rank's, only the
    /// main and the launching threads count, and their work must end as the sleep does.
    ThreadWaits waitsOf(ThreadId launcher) {
        const Spans sleeps = sleepsOf(launcher);
        if (sleeps.size() < thresholds::kFewestRepeats)
            return {};
        const Index process = m_trace.threads[launcher].process;
        std::vector<ThreadId> local = m_trace.processes[process].threads;
        std::erase_if(local, [&](ThreadId other) { return other == launcher || !worksMostlyIn(other, sleeps); });
        std::vector<ThreadId> remote = local.empty() ? m_leaders : std::vector<ThreadId>();
        std::erase_if(remote, [&](ThreadId other) {
            return m_trace.threads[other].process == process || !worksMostlyIn(other, sleeps);
        });
        ThreadWaits waits;
        for (const Span sleep : sleeps) {
            Nanos most = sleep.length() / 2;
            std::optional<ThreadId> busiest;
            for (const ThreadId other : local.empty() ? remote : local) {
                if (const Nanos busy = overlapWith(workOf(other), sleep);
                    busy > most && (local.empty() ? endsWith(other, sleep) : !sleepsOnAfter(launcher, other, sleep))) {
                    most = busy;
                    busiest = other;
                }
            }
            if (busiest)
                waits.push_back({sleep, ThreadWait::Result, busiest});
        }
        return waits;
    }

private:
    Nanos periodOf(ThreadId thread) const { return m_code.period(thread, bestLanguageOf(m_trace.threads[thread])); }

    /// The CPU's sampler shows a sleep only by its silence.
    Spans sleepsOf(ThreadId id) const {
        const Thread& thread = m_trace.threads[id];
        Spans sleeps = asleepIn(m_trace, m_code, id, m_stalls[id]);
        for (const Span stall : thread.frames.empty() ? m_stalls[id] : Spans()) {
            if (2 * m_code.awakeAmong(id, samplesOf(thread, bestLanguageOf(thread)).in(stall)) <
                stall.length() / periodOf(id))
                sleeps.push_back(stall);
        }
        Spans forGil;
        for (const ThreadWait& wait : m_code.threads[id].waits)
            appendSpan(forGil, wait.span);
        return difference(unionOf(std::move(sleeps)), forGil);
    }

    /// When it was awake. A launching thread spins while its GPU works, so there only its stalls count.
    const Spans& workOf(ThreadId id) {
        if (std::optional<Spans>& known = m_work[id]; known)
            return *known;
        const Thread& thread = m_trace.threads[id];
        Spans awake;
        forEachInnermost(thread.frames, m_trace.extent, [&](Span piece, EventId frame) {
            if (frame != kNone && !m_code.isAsleep(id, thread.frameStacks[frame]))
                appendSpan(awake, piece);
        });
        for (const StackSample& sample : samplesOf(thread, bestLanguageOf(thread))) {
            if (!m_code.isAsleep(id, sample) && !thread.isProfilers)
                appendSpan(awake, Span{0, periodOf(id)}.shifted(sample.time - periodOf(id) / 2));
        }
        return m_work[id].emplace(m_code.threads[id].launches ? intersection(awake, m_stalls[id]) : std::move(awake));
    }

    /// A thread that is as busy at other times may have nothing to do with the sleeper.
    bool worksMostlyIn(ThreadId id, const Spans& sleeps) {
        const Spans& work = workOf(id);
        const Spans shared = intersection(work, sleeps);
        if (shared.size() < thresholds::kFewestRepeats)
            return false;
        const Span all = sleeps.front().unitedWith(sleeps.back());
        const auto asleep = double(totalLength(sleeps));
        const auto meanwhile = double(totalLength(shared));
        const double otherwise = double(overlapWith(work, all)) - meanwhile;
        return thresholds::kMentionOneIn * meanwhile > asleep &&
               meanwhile / asleep > 2 * ratio(otherwise, double(all.length()) - asleep);
    }

    /// How far off the end of its work may be seen.
    Nanos slackOf(ThreadId id) const {
        return thresholds::kDispatchTime + (m_trace.threads[id].frames.empty() ? periodOf(id) : 0);
    }

    /// A result would have woken it. `other` must have work in `sleep`, which by samples is a whole stall, and so may
    /// end in work of the launcher's own.
    bool sleepsOnAfter(ThreadId launcher, ThreadId other, Span sleep) {
        const Spans& work = workOf(other);
        const Nanos done = work[countBefore(work, [&](Span span) { return span.start < sleep.end; }) - 1].end;
        const Span rest = {std::min(done, sleep.end), sleep.end};
        const Thread& thread = m_trace.threads[launcher];
        const Nanos asleep =
            rest.length() -
            periodOf(launcher) * m_code.awakeAmong(launcher, samplesOf(thread, bestLanguageOf(thread)).in(rest));
        return asleep > slackOf(launcher) + slackOf(other) && thresholds::kMentionOneIn * asleep > sleep.length();
    }

    bool endsWith(ThreadId id, Span sleep) {
        const Spans& work = workOf(id);
        const Nanos slack = slackOf(id);
        const size_t at = countBefore(work, [&](Span span) { return span.end < sleep.end - slack; });
        return at < work.size() && work[at].end <= sleep.end + slack;
    }

    const Trace& m_trace;
    const HostCode& m_code;
    const HostStalls& m_stalls;
    std::vector<ThreadId> m_leaders;
    By<ThreadId, std::vector<std::optional<Spans>>> m_work;
};

} // namespace

Spans asleepIn(const Trace& trace, const HostCode& code, ThreadId id, const Spans& stalls) {
    const Thread& thread = trace.threads[id];
    Spans asleep;
    for (const Span stall : stalls) {
        forEachInnermost(thread.frames, stall, [&](Span piece, EventId frame) {
            if (frame != kNone && code.isAsleep(id, thread.frameStacks[frame]))
                appendSpan(asleep, piece);
        });
        if (const auto samples = thread.pythonSamples.in(stall); 2 * code.awakeAmong(id, samples) < std::ssize(samples))
            appendSpan(asleep, stall);
    }
    return asleep;
}

void addResultWaits(const Trace& trace, const HostStalls& stalls, HostCode& code) {
    ResultFinder finder(trace, code, stalls);
    for (ThreadId thread; thread < stalls.size(); ++thread) {
        const ThreadWaits found = finder.waitsOf(thread);
        code.threads[thread].waits.insert(code.threads[thread].waits.end(), found.begin(), found.end());
    }
}

} // namespace nsx
