#include "core/timeline/details.h"

#include "core/analysis/window_choice.h"
#include "core/base/format.h"

namespace nsx {

EventDetails briefDetails(const Timeline& timeline, EventRef ref) {
    const TrackModel& model = *timeline.tracks[ref.track].model;
    EventDetails details = {model.label(ref.event)};
    if (!model.style.isInstant)
        details.facts.push_back({QT_TR_NOOP("Duration"), formatDuration(double(timeline.span(ref).length()))});
    model.addBriefFacts(ref.event, details.facts);
    return details;
}

EventDetails fullDetails(const Timeline& timeline, EventRef ref) {
    const TrackModel& model = *timeline.tracks[ref.track].model;
    const Trace& trace = timeline.run->trace;
    EventDetails details = briefDetails(timeline, ref);
    Facts& facts = details.facts;
    facts.push_back({QT_TR_NOOP("Start"), formatClockTime(timeline.span(ref).start + trace.origin)});
    if (model.owner.thread) {
        const Thread& thread = trace.threads[*model.owner.thread];
        facts.push_back({QT_TR_NOOP("Thread"), thread.title()});
    }
    model.addDetails(ref.event, details);
    const QString whole = printable(elided(trace.names.text(timeline.name(ref)), 4000));
    if (model.style.isNamed && !whole.isEmpty() && whole != details.title)
        facts.push_back({QT_TR_NOOP("Whole name"), whole});
    return details;
}

} // namespace nsx
