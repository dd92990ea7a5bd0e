#include "core/timeline/timeline.h"

#include "core/analysis/names/short_names.h"
#include "core/base/format.h"

namespace nsx {
namespace {

QString idleLabel(const Run& run, Span gap, Part cause, const QString& range) {
    if (2 * overlapWith(run.steps.pauses, gap) > gap.length())
        return Message::tr("pause: nothing to do").translated();
    QString title = translated(partTitle(cause)).toLower();
    if (range.isEmpty())
        return title;
    return (cause == Part::Host ? Message::tr("idle: the host is in %1").with(range)
                                : Message::tr("%1 in %2").with(title, range))
        .translated();
}

/// An engine's label is hard to read, so a step's own says what it holds.
QString stepLabel(const Run& run, NameId name, Span span) {
    const Steps& steps = run.steps;
    if (steps.source != StepSource::Labels ||
        !steps.labels.contains(run.traits.families().text(run.traits.family(name))))
        return {};
    const Step& step = steps.list[steps.nearest(span.middle())];
    if (!step.requests || 2 * step.span.overlap(span) < span.length())
        return {};
    const Message requests =
        *step.requests == 1 ? Message::tr("1 request") : Message::tr("%1 requests").with(formatCount(*step.requests));
    const QString kind = translated(stepClassKey(step.kind));
    return (step.tokens && step.tokens != step.requests
                ? Message::tr("%1, %2, %3 tokens").with(kind, requests, formatCount(*step.tokens))
                : Message::tr("%1, %2").with(kind, requests))
        .translated();
}

} // namespace

std::optional<EventRef> Timeline::find(const Events& events, Index event) const {
    for (Index track = 0; track < tracks.size(); ++track) {
        if (tracks[track].events == &events && tracks[track].row.positionOf(event))
            return EventRef{track, event};
    }
    return std::nullopt;
}

std::optional<EventRef> Timeline::neighbour(EventRef ref, int offset) const {
    const Row& row = tracks[ref.track].row;
    const size_t position = row.positionOf(ref.event).value_or(0) + size_t(offset);
    return position < row.size() ? std::optional(EventRef{ref.track, row.event(position)}) : std::nullopt;
}

std::optional<Part> Timeline::partOf(const Track& track, Index event) const {
    switch (track.kind) {
    case TrackKind::Operation: return run->traits.category(track.events->name[event]);
    case TrackKind::Wait: return Part::CommWait;
    case TrackKind::Idle: return Part(track.origin(event).index);
    default: return std::nullopt;
    }
}

Nanos Timeline::labelStart(const Track& track, Index event) const {
    const Span span = track.events->span(event);
    const bool mayWait = track.kind == TrackKind::Operation && track.owner < run->trace.rankCount;
    const CommCall* call = mayWait ? run->collectives.calls[track.owner].find(event) : nullptr;
    return call ? run->collectives.waitOf(*call, span).end : span.start;
}

QString Timeline::label(const Track& track, Index event) const {
    constexpr size_t kLongest = 200;
    const NameId name = track.events->name[event];
    const std::string_view text = run->trace.names[name].substr(0, kLongest);
    switch (track.kind) {
    case TrackKind::Operation: return shortNames.value(name);
    case TrackKind::Call: return printable(toQString(plainCallName(text)));
    case TrackKind::Idle:
        return idleLabel(*run, track.events->span(event), Part(track.origin(event).index), printable(toQString(text)));
    case TrackKind::Wait: {
        const CommCall& call = *run->collectives.calls[track.owner].find(track.origin(event).index);
        return Message::tr("%1, waiting for %2")
            .with(commOpTitle(call.kind), run->trace.rankName(run->collectives.of(call)->lastRank))
            .translated();
    }
    case TrackKind::Projected:
        if (QString step = stepLabel(*run, name, track.events->span(event)); !step.isEmpty())
            return step;
        [[fallthrough]];
    default: return printable(toQString(text));
    }
}

} // namespace nsx
