#pragma once

#include "app/explorer/commands/command_set.h"

namespace nsx {

/// The commands that lead to a finding, a tab or the palette.
class PlaceCommands : public CommandSet {
    Q_OBJECT

public:
    PlaceCommands(MainWindow& window, Session& session, QMenu& menu);

private:
    void addTabs(QMenu& tabs);
};

} // namespace nsx
