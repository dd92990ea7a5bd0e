#include "app/explorer/controls/class_switch.h"
#include "widgets/base/labels.h"

namespace nsx {

ClassSwitch::ClassSwitch(Session& session) {
    setObjectName("classSwitch");
    described(this, tr("Class of steps"), tr("Restrict every panel and the export to one class of steps"));
    setSizeAdjustPolicy(AdjustToContents);
    connect(&session, &Session::explanationChanged, this, [this, &session] { refresh(session); });
    // A class that the window lacks is refused, and the switch goes back.
    connect(&session, &Session::failed, this, [this, &session] { refresh(session); });
    connect(this, &QComboBox::activated, this,
            [this, &session](int index) { session.setClass(stepClassNamed(itemData(index).toString())); });
}

void ClassSwitch::refresh(Session& session) {
    clear();
    const OpenRun& run = session.focused();
    if (run.isOpen()) {
        addItem(tr("All classes"));
        for (const StepClass kind : run.run().steps.classes()) {
            addItem(tr("Only %1").arg(translated(stepClassKey(kind))), stepClassKey(kind));
            if (kind == run.explanation()->analysis.choice.kind)
                setCurrentIndex(count() - 1);
        }
    }
    emit hasChoiceChanged(count() > 2 || currentIndex() > 0);
}

} // namespace nsx
