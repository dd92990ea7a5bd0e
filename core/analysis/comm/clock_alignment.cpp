#include "core/analysis/comm/clock_alignment.h"

#include "core/analysis/comm/hand_overs.h"
#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// How well two channels agree when one's call `i` is the other's `i + offset`.
struct Fit {
    Nanos shift = 0;
    double scatter = 0;
    double overlapAfter = 0; ///< The share of the calls that overlap, once shifted.
    double overlapBefore = 0;
    size_t calls = 0;
    Span allowed = kAllTime; ///< The shifts with which the usual call of a barrier overlaps its partner.

    /// Among a few calls some pairing always fits, and a single one fits perfectly.
    bool isTelling() const { return calls >= thresholds::kFewestClockCalls; }
};

std::optional<Fit> fitAt(const Channel& fixed, const Channel& moving, int64_t offset) {
    constexpr int64_t kSample = 128;
    const int64_t first = std::max<int64_t>(0, -offset);
    const int64_t last = std::min(int64_t(moving.size()), int64_t(fixed.size()) - offset);
    if (last <= first || 2 * (last - first) < int64_t(std::min(fixed.size(), moving.size())))
        return std::nullopt;
    std::vector<std::pair<Span, Span>> pairs;
    std::vector<double> differences;
    std::vector<double> least;
    std::vector<double> most;
    // An odd stride, so that the sample does not keep hitting the same place in a step.
    for (int64_t i = first; i < last; i += ((last - first) / kSample) | 1) {
        const auto& [a, b] = pairs.emplace_back(fixed.span(size_t(i + offset)), moving.span(size_t(i)));
        differences.push_back(double(a.end - b.end));
        least.push_back(double(a.start - b.end));
        most.push_back(double(a.end - b.start));
    }
    Fit fit = {.shift = Nanos(medianOf(differences)), .calls = pairs.size()};
    if (isBarrier(fixed.kind()))
        fit.allowed = {Nanos(medianOf(least)), Nanos(medianOf(most))};
    for (const auto& [a, b] : pairs) {
        fit.scatter += double(std::abs(a.end - b.end - fit.shift)) / double(pairs.size());
        fit.overlapAfter += a.overlaps(b.shifted(fit.shift)) ? 1 / double(pairs.size()) : 0;
        fit.overlapBefore += a.overlaps(b) ? 1 / double(pairs.size()) : 0;
    }
    return fit;
}

/// The clocks may differ by many calls, and the captures may have begun at different ones. The right pairing is the one
/// in which the differences scatter least; a pairing nearer to the start times wins unless it is clearly worse.
std::optional<Fit> bestFit(const Channel& fixed, const Channel& moving) {
    constexpr int64_t kReach = 1000;
    // Of the shorter one, as the other may hold calls that it lacks.
    const size_t middle = fixed.size() < moving.size()
                              ? std::min(moving.countEndedBy(fixed.span(fixed.size() / 2).start), moving.size() - 1)
                              : moving.size() / 2;
    const Nanos middleEnd = moving.span(middle).end;
    size_t nearest = std::min(fixed.countEndedBy(middleEnd), fixed.size() - 1);
    if (nearest > 0 && middleEnd - fixed.span(nearest - 1).end < fixed.span(nearest).end - middleEnd)
        --nearest;
    const int64_t nominal = int64_t(nearest) - int64_t(middle);
    std::optional<Fit> best;
    const auto consider = [&](int64_t offset) {
        const std::optional<Fit> fit = fitAt(fixed, moving, offset);
        if (fit && fit->overlapAfter >= thresholds::kOverlappingCallsPercent / 100.0 &&
            (!best || (fit->isTelling() && fit->scatter < best->scatter / thresholds::kBetterFitFactor)))
            best = fit;
    };
    // As many calls suggest the same calls, unless that means clocks far apart where they could agree.
    const auto agrees = [](const std::optional<Fit>& fit) {
        return fit && std::abs(fit->shift) <= thresholds::kSynchronizedClocks;
    };
    if (fixed.size() == moving.size() && (agrees(fitAt(fixed, moving, 0)) || !agrees(fitAt(fixed, moving, nominal))))
        consider(0);
    consider(nominal);
    for (int64_t distance = 1;
         distance <= kReach && !(best && best->isTelling() && best->scatter < thresholds::kPerfectClockFit);
         ++distance) {
        consider(nominal + distance);
        consider(nominal - distance);
    }
    return best;
}

/// What the fits that can be trusted most agree on. Those of ranks in different groups scatter more.
std::optional<Fit> consensusOf(std::vector<Fit> fits) {
    if (fits.empty())
        return std::nullopt;
    if (std::any_of(fits.begin(), fits.end(), std::mem_fn(&Fit::isTelling))) {
        std::erase_if(fits, std::not_fn(std::mem_fn(&Fit::isTelling)));
        const double least = std::min_element(fits.begin(), fits.end(), [](const Fit& a, const Fit& b) {
                                 return a.scatter < b.scatter;
                             })->scatter;
        std::erase_if(fits, [&](const Fit& fit) { return fit.scatter > thresholds::kBetterFitFactor * least; });
    }
    std::sort(fits.begin(), fits.end(), [](const Fit& a, const Fit& b) { return a.shift < b.shift; });
    const Fit& lower = fits[(fits.size() - 1) / 2];
    const Fit& upper = fits[fits.size() / 2];
    return std::abs(lower.shift) <= std::abs(upper.shift) ? lower : upper;
}

/// Whether every barrier works as the clocks are, while the `best` shift would break one or fits only loosely. Ranks
/// that take turns on one GPU end most of their calls a time slice apart, and a clock's offset is the same in all.
bool isNeedless(const Fit& best, const std::vector<Fit>& fits) {
    const auto allAllow = [&](Nanos by) {
        return std::all_of(fits.begin(), fits.end(), [by](const Fit& fit) { return fit.allowed.contains(by); });
    };
    const bool isLoose = best.allowed != kAllTime && best.scatter > thresholds::kLooseClockFit &&
                         best.scatter > double(std::abs(best.shift)) / thresholds::kLooseClockFitOneIn;
    return allAllow(0) && (!allAllow(best.shift) || isLoose);
}

Index fileOf(const Trace& trace, const Channel& channel) {
    return trace.fileOf(trace.devices[channel.rank]);
}

/// Each channel of `file` against each one of the files before it, up to a number that bounds the time.
void addFits(const Trace& trace, const Channels& channels, Index file, size_t& triesLeft, std::vector<Fit>& fits) {
    for (const Channel& moving : channels) {
        for (auto fixed = channels.begin(); fileOf(trace, moving) == file && fixed != channels.end(); ++fixed) {
            if (triesLeft == 0)
                return;
            if (fileOf(trace, *fixed) >= file)
                continue;
            --triesLeft;
            if (const std::optional<Fit> fit = bestFit(*fixed, moving))
                fits.push_back(*fit);
        }
    }
}

/// Calls are fitted by their order, which holds only between two holes in the records.
void keepLongestStretch(Channel& channel, const Spans& holes) {
    std::pair<size_t, size_t> longest;
    for (size_t first = 0, hole = 0; hole <= holes.size(); ++hole) {
        const size_t last = hole < holes.size() ? channel.countEndedBy(holes[hole].start) : channel.size();
        longest = last > first + longest.second - longest.first ? std::pair(first, last) : longest;
        first = last;
    }
    channel.calls = {channel.calls.begin() + ptrdiff_t(longest.first),
                     channel.calls.begin() + ptrdiff_t(longest.second)};
}

} // namespace

void alignClocks(Trace& trace, std::vector<CommCalls>& calls, const LostLaunches& lost) {
    if (trace.files.size() < 2)
        return;
    auto all = listChannels(trace, calls);
    std::vector<const Channels*> bestFirst;
    std::vector<const Channel*> stages;
    for (auto& [key, channels] : all) {
        const bool isChain = key.kind == CommOp::SendRecv && channels.size() > 2;
        for (Channel& channel : channels) {
            if (isChain)
                stages.push_back(&channel);
            else
                keepLongestStretch(channel, lost.onGpu[channel.rank]);
        }
        if (!isChain)
            bestFirst.push_back(&channels);
    }
    const auto worth = [](const Channels* channels) {
        return std::pair(isBarrier(channels->front().kind()), channels->front().size());
    };
    std::stable_sort(bestFirst.begin(), bestFirst.end(), [&](auto* a, auto* b) { return worth(a) > worth(b); });

    HandOvers handOvers(trace, stages);
    handOvers.place(0, 0);
    for (Index file = 1; file < trace.files.size(); ++file) {
        size_t triesLeft = 64;
        std::vector<Fit> fits;
        for (const Channels* channels : bestFirst) {
            // Only a barrier is sure to end on all ranks at once.
            if (isBarrier(channels->front().kind()) || fits.empty())
                addFits(trace, *channels, file, triesLeft, fits);
        }
        if (const auto match = handOvers.match(file))
            fits.push_back({.shift = match->shift, .scatter = match->scatter, .calls = match->calls});
        const std::optional<Fit> fit = consensusOf(fits);
        const bool moves = fit && !isNeedless(*fit, fits) && fit->overlapAfter >= fit->overlapBefore &&
                           (!handOvers.isInPlace(file) || std::abs(fit->shift) <= thresholds::kSendReceiveSlack);
        if (moves)
            shiftFile(trace, file, fit->shift);
        handOvers.place(file, moves ? fit->shift : 0);
    }
    measureExtents(trace);
}

} // namespace nsx
