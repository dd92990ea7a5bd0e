#include "core/analysis/budget/host_stops.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

struct Stop {
    Span gap;
    Span silence; ///< In which no thread began anything.
    bool stopsAPoller = false;
    double placeInStep = 0;
};
using Stops = std::vector<Stop>;

std::vector<const Thread*> threadsBeside(const Trace& trace, RankId rank) {
    std::vector<const Thread*> threads;
    for (const Thread& thread : trace.threads) {
        const bool hasEvents = !thread.calls.empty() || !thread.ranges.empty() || !thread.osCalls.empty();
        if (hasEvents && trace.fileOf(thread) == trace.fileOf(trace.devices[rank]))
            threads.push_back(&thread);
    }
    return threads;
}

/// The longest one that the host itself ends.
Span silenceIn(const NameTraits& traits, const std::vector<const Thread*>& threads, Span gap) {
    std::vector<Nanos> times = {gap.start};
    for (const Thread* thread : threads) {
        for (const Events* events : std::array<const Events*, 3>{&thread->calls, &thread->ranges, &thread->osCalls})
            events->forEachIn({gap}, [&](EventId event) { times.push_back(events->start[event]); });
        // A stop inside a launch ends with that launch's kernel, before the next call.
        const Calls& calls = thread->calls;
        if (const EventId next = calls.firstFrom(gap.end);
            next > 0 && traits.callKind(calls.name[next.previous()]) == CallKind::Launch &&
            std::abs(calls.end[next.previous()] - gap.end) < thresholds::kDispatchTime)
            times.push_back(gap.end);
    }
    std::sort(times.begin(), times.end());
    Span longest;
    for (size_t i = 1; i < times.size(); ++i)
        longest = times[i] - times[i - 1] > longest.length() ? Span{times[i - 1], times[i]} : longest;
    return longest;
}

/// Between -period/2 and period/2.
Nanos offsetFrom(Nanos tick, Nanos time, Nanos period) {
    return ((time - tick) % period + period + period / 2) % period - period / 2;
}

/// The most that end at one phase of `period`.
Stops onGrid(Stops stops, Nanos period) {
    const auto phase = [period](const Stop& stop) { return (stop.silence.end % period + period) % period; };
    std::sort(stops.begin(), stops.end(), [&](const Stop& a, const Stop& b) { return phase(a) < phase(b); });
    const auto phaseAt = [&](size_t i) { return phase(stops[i % stops.size()]) + (i < stops.size() ? 0 : period); };
    size_t bestFirst = 0;
    size_t bestCount = 0;
    for (size_t first = 0, last = 0; first < stops.size(); ++first) {
        while (last < first + stops.size() && phaseAt(last) - phaseAt(first) <= period / thresholds::kGridSlackOneIn)
            ++last;
        bestFirst = last - first > bestCount ? first : bestFirst;
        bestCount = std::max(bestCount, last - first);
    }
    std::rotate(stops.begin(), stops.begin() + ptrdiff_t(bestFirst), stops.end());
    stops.resize(bestCount);
    return stops;
}

/// A timer of the program's own starts its work on the grid. A quota ends its stop there.
bool startOnTheGrid(const Stops& stops, Nanos period) {
    const auto scatter = [&](Nanos Span::*edge) {
        std::vector<double> offsets;
        for (const Stop& stop : stops)
            offsets.push_back(double(offsetFrom(stops.front().silence.*edge, stop.silence.*edge, period)));
        const double centre = medianOf(offsets);
        for (double& offset : offsets)
            offset = std::abs(offset - centre);
        return medianOf(offsets);
    };
    return scatter(&Span::end) > std::max(2 * scatter(&Span::start), double(thresholds::kDispatchTime));
}

/// Whether a thread that launches nothing was busy polling until the stop.
bool stopsAPoller(const Run& run, const std::vector<const Thread*>& threads, const Stop& stop) {
    const Span before = {stop.silence.start - stop.silence.length(), stop.silence.start};
    return std::any_of(threads.begin(), threads.end(), [&](const Thread* thread) {
        const Calls& calls = thread->calls;
        bool launches = false;
        calls.forEachIn({before}, [&](EventId call) { launches |= isCudaWork(run.traits.callKind(calls.name[call])); });
        return !launches && calls.firstFrom(before.end) - calls.firstFrom(before.start) >= thresholds::kFewestPolls;
    });
}

/// The share of its step's compute that lies before the stop: 0 or 1 between two steps.
double placeInStep(const Run& run, RankId rank, const Stop& stop) {
    const Steps& steps = run.steps;
    if (steps.list.empty())
        return 0;
    const Span step = steps.list[steps.nearest(stop.gap.middle())].span;
    const Ledger& ledger = run.ledger(rank);
    return ratio(double(ledger.budget(Span{step.start, stop.gap.start}.clippedTo(step)).compute()),
                 double(ledger.budget(step).compute()));
}

/// Whether it struck where a program does not wait of its own accord: in a CUDA call, in the middle of a step, or while
/// another thread was busy polling. A range of its own, such as `gc`, speaks against that.
bool interrupts(const Run& run, RankId rank, const Stop& stop) {
    const Stall* longest = nullptr;
    forEachStall(run.accounts[rank].stalls, {stop.silence}, [&](const Stall& stall, Span) {
        longest = !longest || stall.span.length() > longest->span.length() ? &stall : longest;
    });
    if (!longest || longest->cause != Part::Host || stop.stopsAPoller)
        return !longest || (longest->cause != Part::Profiler && longest->cause != Part::Alloc);
    if (longest->range != kNoName)
        return run.blamedFamily(*longest) == kNoFamily;
    return std::min(stop.placeInStep, 1 - stop.placeInStep) > thresholds::kEdgeOfStepShare;
}

/// A loop whose steps happen to take one period stalls on a grid too: once a step, at one place, and alone.
bool areALoopsOwn(const Steps& steps, const Stops& stops) {
    if (steps.list.empty() ||
        2 * size_t(std::count_if(stops.begin(), stops.end(), std::mem_fn(&Stop::stopsAPoller))) > stops.size())
        return false;
    std::vector<double> distances;
    std::vector<double> moves;
    for (size_t i = 1; i < stops.size(); ++i) {
        distances.push_back(double(steps.nearest(stops[i].gap.middle()) - steps.nearest(stops[i - 1].gap.middle())));
        moves.push_back(std::abs(stops[i].placeInStep - stops[i - 1].placeInStep));
    }
    return medianOf(distances) == 1 && medianOf(moves) <= thresholds::kEdgeOfStepShare;
}

Stops stopsIn(const Run& run, RankId rank, const std::vector<const Thread*>& threads, const Spans& spans) {
    Stops stops;
    for (const Span span : spans) {
        for (const Span gap : run.ledger(rank).gapsInCompute(span, thresholds::kShortestThrottle)) {
            if (const Span silence = silenceIn(run.traits, threads, gap); 2 * silence.length() > gap.length())
                stops.push_back({gap, silence});
        }
    }
    return stops;
}

} // namespace

HostStops findHostStops(const Run& run, RankId rank, const Spans& spans) {
    const std::vector<const Thread*> threads = threadsBeside(run.trace, rank);
    const Stops stops = stopsIn(run, rank, threads, spans);
    for (const Nanos milliseconds : thresholds::kQuotaPeriods) {
        const Nanos period = milliseconds * kMillisecond;
        Stops kept = onGrid(stops, period);
        if (kept.size() < thresholds::kFewestThrottles || 3 * kept.size() < 2 * stops.size())
            continue;
        std::sort(kept.begin(), kept.end(), [](const Stop& a, const Stop& b) { return a.gap.start < b.gap.start; });
        for (Stop& stop : kept) {
            stop.stopsAPoller = stopsAPoller(run, threads, stop);
            stop.placeInStep = placeInStep(run, rank, stop);
        }
        const auto struck = size_t(
            std::count_if(kept.begin(), kept.end(), [&](const Stop& stop) { return interrupts(run, rank, stop); }));
        if (3 * struck < kept.size() || startOnTheGrid(kept, period) || areALoopsOwn(run.steps, kept))
            return {};
        std::vector<Span> gaps;
        std::vector<double> lengths;
        for (const Stop& stop : kept) {
            gaps.push_back(stop.gap);
            lengths.push_back(double(stop.silence.length()));
        }
        return {unionOf(std::move(gaps)), period, medianOf(std::move(lengths))};
    }
    return {};
}

} // namespace nsx
