#include "app/explorer/controls/main_tool_bar.h"

#include "app/explorer/commands/menus.h"
#include "app/explorer/controls/class_switch.h"
#include "app/explorer/controls/subject_switch.h"
#include "app/explorer/controls/window_chip.h"

namespace nsx {

MainToolBar::MainToolBar(Session& session, const Menus& menus, QWidget* search) : QToolBar(tr("Main")) {
    setMovable(false);
    addButton(menus.action("backToSweep"), tr("← Sweep"));
    addButton(menus.action("open"), tr("Open…"));
    addButton(menus.action("compare"), tr("Compare…"));
    addButton(menus.action("export"), tr("Export…"));

    QAction* subject = addWidget(new SubjectSwitch(session));
    subject->setVisible(false);
    connect(&session, &Session::comparisonChanged, subject,
            [&session, subject] { subject->setVisible(session.comparison() != nullptr); });
    addWidget(new WindowChip(session, menus.analysisMenu()));
    auto* classes = new ClassSwitch(session);
    QAction* classesShown = addWidget(classes);
    classesShown->setVisible(false);
    connect(classes, &ClassSwitch::hasChoiceChanged, classesShown, &QAction::setVisible);

    addButton(menus.action("criticalPath"), menus.action("criticalPath")->iconText());
    addWidget(search);
    addButton(menus.action("palette"), tr("Go to…"));
}

void MainToolBar::addButton(QAction* command, const QString& text) {
    QAction* shown = addAction(text, command, &QAction::trigger);
    // Left to itself, a new Qt drops the ellipsis.
    shown->setIconText(text);
    shown->setToolTip(command->toolTip());
    shown->setCheckable(command->isCheckable());
    widgetForAction(shown)->setAccessibleName(command->iconText());
    widgetForAction(shown)->setFocusPolicy(Qt::TabFocus);
    const auto follow = [command, shown] {
        shown->setEnabled(command->isEnabled());
        shown->setVisible(command->isVisible());
        shown->setChecked(command->isChecked());
    };
    connect(command, &QAction::changed, shown, follow);
    follow();
}

} // namespace nsx
