#include "widgets/panels/sweep_notes_panel.h"

#include "widgets/base/labels.h"

namespace nsx {

SweepNotesPanel::SweepNotesPanel(QWidget* parent) : SidePanel({}, nullptr, parent) {
    setAccessibleName(tr("What to do"));
}

void SweepNotesPanel::setSweep(const Sweep& sweep) {
    clear();
    addNotes(tr("Is it a fair comparison?"), sweep.verdict.withoutCaveat(sweep.warnings));
    if (!sweep.tasks.empty())
        addHeading(tr("What to do"));
    for (const Task& task : sweep.tasks) {
        QLabel* label = proseLabel();
        label->setText("<b>" + proseHtml(task.lead) + "</b> " + proseHtml(task.text));
        add(label);
    }
}

} // namespace nsx
