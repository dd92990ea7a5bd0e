#include "app/explorer/controls/window_chip.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"

namespace nsx {

WindowChip::WindowChip(Session& session, QMenu* menu) {
    setObjectName("chip");
    described(this, tr("Analysis window"), tr("Choose the time that every figure covers"));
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
    return tr("Analysing %1 steps").arg(formatCount(int64_t(analysis.steps.size())));
}

} // namespace nsx
