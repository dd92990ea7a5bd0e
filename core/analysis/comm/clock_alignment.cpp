#include "core/analysis/comm/clock_alignment.h"

#include "core/analysis/comm/comm_channels.h"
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
};

std::optional<Fit> fitAt(const Channel& fixed, const Channel& moving, int64_t offset) {
    constexpr int64_t kSample = 128;
    const int64_t first = std::max<int64_t>(0, -offset);
    const int64_t last = std::min(int64_t(moving.size()), int64_t(fixed.size()) - offset);
    if (last <= first || 2 * (last - first) < int64_t(std::min(fixed.size(), moving.size())))
        return std::nullopt;
    std::vector<std::pair<Span, Span>> pairs;
    std::vector<double> differences;
    // An odd stride, so that the sample does not keep hitting the same place in a step.
    for (int64_t i = first; i < last; i += ((last - first) / kSample) | 1) {
        const auto& [a, b] = pairs.emplace_back(fixed.span(size_t(i + offset)), moving.span(size_t(i)));
        differences.push_back(double(a.end - b.end));
    }
    Fit fit = {Nanos(medianOf(differences))};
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
    const size_t middle = moving.size() / 2;
    const auto nominal = int64_t(fixed.countEndedBy(moving.span(middle).start)) - int64_t(middle);
    std::optional<Fit> best;
    const auto consider = [&](int64_t offset) {
        const std::optional<Fit> fit = fitAt(fixed, moving, offset);
        if (fit && fit->overlapAfter >= thresholds::kOverlappingCallsPercent / 100.0 &&
            (!best || fit->scatter < best->scatter / thresholds::kBetterFitFactor))
            best = fit;
    };
    if (fixed.size() == moving.size())
        consider(0);
    consider(nominal);
    for (int64_t distance = 1; distance <= kReach && !(best && best->scatter < thresholds::kPerfectClockFit);
         ++distance) {
        consider(nominal + distance);
        consider(nominal - distance);
    }
    return best;
}

} // namespace

void alignClocks(Trace& trace, std::vector<CommCalls>& calls) {
    if (trace.files.size() < 2)
        return;
    const auto fileOf = [&](const Channel& channel) {
        return trace.processes[trace.devices[channel.rank].process].file;
    };
    const auto all = listChannels(trace, calls);
    std::vector<const Channels*> busiestFirst;
    busiestFirst.reserve(all.size());
    for (const auto& entry : all)
        busiestFirst.push_back(&entry.second);
    std::stable_sort(busiestFirst.begin(), busiestFirst.end(),
                     [](auto* a, auto* b) { return a->front().size() > b->front().size(); });

    for (Index file = 1; file < trace.files.size(); ++file) {
        constexpr int kMostTries = 16;
        std::optional<Fit> best;
        int tries = 0;
        for (const Channels* channels : busiestFirst) {
            const auto moving =
                std::find_if(channels->begin(), channels->end(), [&](const Channel& c) { return fileOf(c) == file; });
            for (auto fixed = channels->begin(); moving != channels->end() && fixed != channels->end(); ++fixed) {
                const auto fit =
                    fileOf(*fixed) < file && tries++ < kMostTries ? bestFit(*fixed, *moving) : std::nullopt;
                if (fit && (!best || fit->scatter < best->scatter / thresholds::kBetterFitFactor))
                    best = fit;
            }
            if (best)
                break;
        }
        if (best && best->overlapAfter >= best->overlapBefore)
            shiftFile(trace, file, best->shift);
    }
    measureExtents(trace);
}

} // namespace nsx
