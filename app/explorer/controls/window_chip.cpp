#include "app/explorer/controls/window_chip.h"

#include "core/base/format.h"

namespace nsx {

WindowChip::WindowChip(Session& session, QMenu* menu) {
    setObjectName("chip");
    setAccessibleName(tr("Analysis window"));
    setMenu(menu);
    setPopupMode(InstantPopup);
    const auto refresh = [this, &session] {
        const OpenRun& run = session.focused();
        setEnabled(run.isOpen());
        setText(run.isOpen()           ? describe(run.explanation()->analysis) + "  ▾"
                : session.showsSweep() ? tr("Analysing a sweep")
                                       : tr("Nothing open"));
    };
    connect(&session, &Session::explanationChanged, this, refresh);
    refresh();
}

QString WindowChip::describe(const Analysis& analysis) {
    const QString length = formatDuration(double(analysis.bounds.length()));
    if (!analysis.isOfSteps)
        return analysis.choice.mode == WindowChoice::Range ? tr("Analysing a span of %1").arg(length)
                                                           : tr("Analysing the whole capture, %1").arg(length);
    const QString steps = formatCount(int64_t(analysis.steps.size()));
    const size_t warmup = analysis.run->steps.warmupCount();
    return warmup > 0 ? tr("Analysing %1 steps, after %2 of warm-up").arg(steps).arg(warmup)
                      : tr("Analysing %1 steps, no warm-up found").arg(steps);
}

} // namespace nsx
