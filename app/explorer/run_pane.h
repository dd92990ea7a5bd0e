#pragma once

#include "app/explorer/session/session.h"
#include "widgets/timeline/timeline_view.h"

namespace nsx {

/// One run's timeline, bound to its state.
class RunPane : public QWidget {
    Q_OBJECT
public:
    RunPane(Session& session, OpenRun& run);

    TimelineView& view() { return *m_view; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Session& m_session;
    OpenRun& m_run;
    TimelineView* m_view;
};

} // namespace nsx
