#include "core/analysis/stats/host_stops.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

#include <numeric>

namespace nsx {
namespace {

struct Stop {
    Span gap;
    Span silence; ///< In which no thread began anything.
};
using Stops = std::vector<Stop>;

std::vector<const Thread*> threadsBeside(const Trace& trace, RankId rank) {
    std::vector<const Thread*> threads;
    for (const Thread& thread : trace.threads) {
        if (trace.processes[thread.process].file == trace.processes[trace.devices[rank].process].file)
            threads.push_back(&thread);
    }
    return threads;
}

/// The longest one that the host itself ends.
Span silenceIn(const std::vector<const Thread*>& threads, Span gap) {
    std::vector<Nanos> times = {gap.start};
    for (const Thread* thread : threads) {
        for (const Events* events : std::array<const Events*, 3>{&thread->calls, &thread->ranges, &thread->osCalls})
            events->forEachIn({gap}, [&](EventId event) { times.push_back(events->start[event]); });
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

/// Whether it struck where a program does not wait of its own accord: in a CUDA call, in the middle of a step, or while
/// another thread was busy polling. A range of its own, such as `gc`, speaks against that.
bool interrupts(const Run& run, RankId rank, const std::vector<const Thread*>& threads, const Stop& stop) {
    const Stall* longest = nullptr;
    forEachStall(run.accounts[rank].stalls, {stop.silence}, [&](const Stall& stall, Span) {
        longest = !longest || stall.span.length() > longest->span.length() ? &stall : longest;
    });
    const Span before = {stop.silence.start - stop.silence.length(), stop.silence.start};
    const auto polls = [&](const Thread* thread) {
        const Calls& calls = thread->calls;
        bool launches = false;
        calls.forEachIn({before}, [&](EventId call) { launches |= isCudaWork(run.traits.callKind(calls.name[call])); });
        return !launches && calls.firstFrom(before.end) - calls.firstFrom(before.start) >= thresholds::kFewestThrottles;
    };
    if (!longest || longest->cause != Part::Host || std::any_of(threads.begin(), threads.end(), polls))
        return !longest || (longest->cause != Part::Profiler && longest->cause != Part::Alloc);
    if (longest->range != kNoName)
        return run.blamedFamily(*longest) == kNoFamily;
    const Steps& steps = run.steps;
    return !steps.list.empty() &&
           run.ledger(rank)
                   .budget(Span{std::min(steps.list[steps.nearest(stop.gap.middle())].span.start, stop.gap.start),
                                stop.gap.start})
                   .compute() > stop.gap.length() / thresholds::kNoticeableOneIn;
}

/// A loop whose steps happen to take one period stalls on a grid too.
bool areOnceAStep(const Steps& steps, const Stops& stops) {
    if (steps.list.empty())
        return false;
    std::vector<double> places;
    for (const Stop& stop : stops)
        places.push_back(double(steps.nearest(stop.gap.middle())));
    std::sort(places.begin(), places.end());
    std::adjacent_difference(places.begin(), places.end(), places.begin());
    return medianOf(places) == 1;
}

} // namespace

HostStops findHostStops(const Run& run, RankId rank, const Spans& spans) {
    const std::vector<const Thread*> threads = threadsBeside(run.trace, rank);
    Stops stops;
    for (const Span gap : run.ledger(rank).spansOf(spans, [](Part part) { return !isCompute(part); })) {
        if (const Span silence = gap.length() < thresholds::kShortestThrottle ? Span() : silenceIn(threads, gap);
            2 * silence.length() > gap.length())
            stops.push_back({gap, silence});
    }
    for (const Nanos milliseconds : thresholds::kQuotaPeriods) {
        const Nanos period = milliseconds * kMillisecond;
        const Stops kept = onGrid(stops, period);
        if (kept.size() < thresholds::kFewestThrottles || 3 * kept.size() < 2 * stops.size())
            continue;
        const auto struck = size_t(std::count_if(
            kept.begin(), kept.end(), [&](const Stop& stop) { return interrupts(run, rank, threads, stop); }));
        if (3 * struck < kept.size() || startOnTheGrid(kept, period) || areOnceAStep(run.steps, kept))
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
