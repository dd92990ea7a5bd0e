#include "app/explorer/session/saved_view.h"

#include <algorithm>

namespace nsx {

SavedView::SavedView(Session& session)
    : m_request(session.request()), m_run(viewOf(session.run())), m_baseline(viewOf(session.baseline())),
      m_sweep(session.sweep().request()), m_reference(session.sweep().reference()),
      m_isLinked(session.isLinked() || !session.comparison()), m_search(session.search()), m_tab(session.shownView()) {}

SavedView::RunView SavedView::viewOf(OpenRun& run) {
    if (!run.isOpen())
        return {};
    const Nanos origin = run.run().trace.origin;
    RunView view = {run.explanation()->analysis.choice, run.viewport().span().shifted(origin), run.lanes(),
                    run.marks()};
    for (Mark& mark : view.marks)
        mark.time += origin;
    if (const std::optional<Span> time = run.selectedTime())
        view.selection = {time->shifted(origin)};
    if (const std::optional<EventRef> event = run.selectedEvent(); event && view.selection) {
        const Lane& lane = run.timeline()->lanes[run.timeline()->tracks[event->track].lane];
        view.selection->lane = lane.key;
        view.selection->row =
            size_t(std::find(lane.tracks.begin(), lane.tracks.end(), event->track) - lane.tracks.begin());
    }
    return view;
}

/// An event that the trace no longer has is not selected.
void SavedView::restore(const Selection& selection, OpenRun& run) {
    const Timeline& timeline = *run.timeline();
    const Span span = selection.span.shifted(-run.run().trace.origin);
    if (selection.lane.isEmpty() && !span.empty() && span.overlaps(run.run().trace.extent))
        return run.selectSpan(span.clippedTo(kAllTime));
    for (const Lane& lane : timeline.lanes) {
        if (lane.key != selection.lane || selection.row >= lane.tracks.size())
            continue;
        const Row& row = timeline.tracks[lane.tracks[selection.row]].row;
        for (size_t at = row.firstFrom(span.start); at < row.size() && row.span(at).start == span.start; ++at) {
            if (row.span(at) == span)
                return run.select(EventRef{lane.tracks[selection.row], row.event(at)});
        }
    }
}

void SavedView::restore(const RunView& view, OpenRun& run) {
    if (!run.isOpen())
        return;
    const Nanos origin = run.run().trace.origin;
    std::vector<Mark> marks = view.marks;
    for (Mark& mark : marks)
        mark.time -= origin;
    run.setMarks(marks);
    run.setLanes(view.lanes.value_or(run.lanes()));
    if (view.zoom && view.zoom->shifted(-origin).overlaps(run.run().trace.extent))
        run.viewport().show(view.zoom->shifted(-origin).clippedTo(kAllTime));
    if (view.selection)
        restore(*view.selection, run);
    if (view.window != run.explanation()->analysis.choice)
        run.setWindow(view.window);
}

void SavedView::openIn(Session& session) const {
    if (m_sweep.paths.isEmpty())
        return openRunsIn(session);
    session.open(m_sweep, [view = *this, &session] {
        session.sweep().setReference(view.m_reference);
        if (!view.m_request.paths.isEmpty())
            view.openRunsIn(session);
    });
}

void SavedView::openRunsIn(Session& session) const {
    session.open(m_request, [view = *this, &session] {
        session.setLinked(false);
        restore(view.m_baseline, session.baseline());
        restore(view.m_run, session.run());
        session.setLinked(view.m_isLinked);
        session.setSearch(view.m_search);
        if (!view.m_search.text.isEmpty())
            session.light(view.m_search);
        emit session.viewWanted({view.m_tab});
    });
}

} // namespace nsx
