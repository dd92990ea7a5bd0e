#pragma once

#include "app/explorer/open_run.h"
#include "widgets/timeline/timeline_view.h"

namespace nsx {

/// One run's timeline, bound to its state.
class RunPane : public QWidget {
    Q_OBJECT
public:
    explicit RunPane(OpenRun& run, QWidget* parent = nullptr);

    TimelineView& view() { return *m_view; }

private:
    OpenRun& m_run;
    TimelineView* m_view;
};

} // namespace nsx
