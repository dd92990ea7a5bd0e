#include "app/explorer/commands/place_commands.h"

#include "app/explorer/commands/palette.h"
#include "app/explorer/main_window.h"
#include "app/explorer/tabs/session_tabs.h"

#include <QMenu>

namespace nsx {

PlaceCommands::PlaceCommands(MainWindow& window, Session& session, QMenu& menu) : CommandSet(window, session) {
    Workspace& workspace = m_window.workspace();
    auto* palette = new Palette(m_window, m_session);
    add(menu, {"palette",
               tr("Go to &anything…"),
               {Qt::CTRL | Qt::Key_K},
               [palette] { palette->open(); },
               {},
               tr("Find any action, tab, kernel or range (Ctrl+K)")});
    const auto finding = [&workspace](bool isForward) {
        return [&workspace, isForward] { workspace.findings().followNextCard(isForward); };
    };
    add(menu, {"nextFinding", tr("Next finding and its evidence"), {Qt::Key_F8}, finding(true), m_isOpen});
    add(menu, {"previousFinding", tr("Previous finding"), {Qt::SHIFT | Qt::Key_F8}, finding(false), m_isOpen});

    addTabs(*menu.addMenu(tr("&Tabs")));
    add(menu, {"focusTimeline",
               tr("To the timeline, or from it to the tab"),
               {Qt::Key_F6},
               [&workspace] {
                   workspace.focusedView().hasFocus() ? workspace.focusTabs() : workspace.focusedView().setFocus();
               },
               m_isOpen});
}

void PlaceCommands::addTabs(QMenu& tabs) {
    Workspace& workspace = m_window.workspace();
    const auto addQuestion = [&](const char* name, const QString& text, int question) {
        add(tabs, {name,
                   text,
                   {Qt::CTRL | Qt::Key(Qt::Key_1 + question)},
                   [this, &workspace, question] {
                       // A comparison predicts nothing, so that question is put to the run.
                       if (question == SessionTabs::WhatIf)
                           m_session.showComparison(false);
                       if (!workspace.tabs().showQuestion(question) && question == SessionTabs::WhatIf)
                           workspace.openView({view_key::kScenarios});
                       workspace.focusTabs();
                   },
                   m_isOpen});
    };
    addQuestion("where", tr("Where the time goes"), SessionTabs::Where);
    addQuestion("why", tr("Why"), SessionTabs::Why);
    addQuestion("whatIf", tr("What if"), SessionTabs::WhatIf);
    addQuestion("details", tr("Details"), SessionTabs::Details);
    const auto tab = [&workspace](bool isForward) {
        return [&workspace, isForward] {
            workspace.tabs().showNextPage(isForward);
            workspace.focusTabs();
        };
    };
    add(tabs, {"nextTab", tr("Next tab"), {Qt::CTRL | Qt::Key_PageDown, Qt::CTRL | Qt::Key_Tab}, tab(true), m_isOpen});
    add(tabs, {"previousTab",
               tr("Previous tab"),
               {Qt::CTRL | Qt::Key_PageUp, Qt::CTRL | Qt::SHIFT | Qt::Key_Tab},
               tab(false),
               m_isOpen});
}

} // namespace nsx
