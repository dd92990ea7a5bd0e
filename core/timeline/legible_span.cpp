#include "core/timeline/legible_span.h"

#include <algorithm>

namespace nsx {
namespace {

/// In a window of 1280 pixels, this part of the plot holds about eight letters.
constexpr Nanos kLegibleOneIn = 12;

/// Adds those of the row's events in `span` that pass. Of very many, it takes those in the middle.
template <typename Test>
void collect(const Row& row, Span span, Spans& found, const Test& passes) {
    constexpr size_t kMostEvents = 5000;
    size_t first = row.firstReaching(span.start);
    const size_t last = row.firstFrom(span.end, first);
    first += (last - first - std::min(last - first, kMostEvents)) / 2;
    for (size_t position = first; position < std::min(last, first + kMostEvents); ++position) {
        if (const Span event = row.span(position).clippedTo(span); !event.empty() && passes(row.event(position)))
            found.push_back(event);
    }
}

template <typename Test>
Spans eventsOfRank(const Timeline& timeline, const Sight& sight, const Test& passes) {
    Spans found;
    for (const Track& track : timeline.tracks) {
        if (track.model->owner.rank != sight.rank)
            continue;
        collect(track.row, sight.span, found, [&](EventId event) {
            const std::optional<Part> part = track.model->part(event);
            return part && passes(*part);
        });
    }
    return found;
}

Spans culpritsOf(const Timeline& timeline, const Sight& sight) {
    Spans found;
    for (Index track = 0; sight.lit && track < timeline.tracks.size(); ++track)
        collect(sight.lit->row(track), sight.span, found, [](EventId) { return true; });
    // The gap before a launch is too short to be an event. The kernels show it.
    return !found.empty() ? found : eventsOfRank(timeline, sight, [&](Part part) {
        return part != Part::Launch && part != Part::Queued &&
               std::find(sight.parts.begin(), sight.parts.end(), part) != sight.parts.end();
    });
}

/// Of the events that hold the longest `share` of their time, the nearest to `middle`.
Span typicalOf(Spans events, double share, Nanos middle) {
    std::stable_sort(events.begin(), events.end(), [](Span a, Span b) { return a.length() > b.length(); });
    double total = 0;
    for (const Span event : events)
        total += double(event.length());
    auto end = events.begin();
    for (double passed = 0; passed < share * total; ++end)
        passed += double(end->length());
    // One far longer than the last of them, such as a step's only large product, is not typical.
    const Nanos longest = 2 * (end - 1)->length();
    const auto first = std::partition_point(events.begin(), end, [=](Span event) { return event.length() > longest; });
    return *std::min_element(
        first, end, [=](Span a, Span b) { return std::abs(a.middle() - middle) < std::abs(b.middle() - middle); });
}

} // namespace

Span legibleSpan(const Timeline& timeline, const Sight& sight) {
    constexpr Nanos kFewestKernels = 6;
    Span typical;
    Nanos length = 0;
    if (Spans culprits = culpritsOf(timeline, sight); !culprits.empty()) {
        typical = typicalOf(std::move(culprits), 0.5, sight.span.middle());
    } else if (const Spans kernels = eventsOfRank(timeline, sight, isCompute); !kernels.empty()) {
        typical = typicalOf(kernels, 0.25, sight.span.middle());
        Span hull = typical;
        for (const Span kernel : kernels)
            hull = hull.unitedWith(kernel);
        length = hull.length() / Nanos(kernels.size()) * kFewestKernels;
    }
    length = std::max(length, std::min(typical.length(), sight.span.length() / kLegibleOneIn + 1) * kLegibleOneIn);
    // A little more zoom is not worth the loss of the whole.
    if (typical.empty() || length > sight.span.length() / 2)
        return sight.span;
    return Span{0, length}.shifted(typical.middle() - length / 2);
}

} // namespace nsx
