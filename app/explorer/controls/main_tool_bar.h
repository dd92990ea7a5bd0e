#pragma once

#include "app/explorer/session/session.h"

#include <QToolBar>

namespace nsx {

class Menus;

/// The commonest commands, what is being analysed, and the search.
class MainToolBar : public QToolBar {
    Q_OBJECT

public:
    MainToolBar(Session& session, const Menus& menus, QWidget* search);

private:
    /// Under the menus' own words, the buttons would push the search off a small screen.
    void addButton(QAction* command, const QString& text);
};

} // namespace nsx
