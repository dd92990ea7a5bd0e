#pragma once

#include "app/explorer/session/session.h"
#include "core/timeline/name_search.h"
#include "widgets/navigation/command_palette.h"

class QMenu;

namespace nsx {

class MainWindow;

/// The command palette with all that it finds: the findings, the tabs, the fixes, the menus' actions, the ranks, and
/// the names in the trace.
class Palette : public CommandPalette {
    Q_OBJECT

public:
    Palette(MainWindow& window, Session& session);

private:
    struct Match {
        Entry entry;
        int distance = 0;
    };
    using Matches = std::vector<Match>;

    void answer(const QString& text);
    void list(Matches matches, bool areAll);
    /// `context` is more text that finds it.
    static void offer(Matches& matches, const Query& query, Entry entry, const QString& context, int handicap = 0);
    void offerActions(Matches& matches, const Query& query, const QMenu& menu, const QString& prefix);
    void offerFindings(Matches& matches, const Query& query);
    void offerPlaces(Matches& matches, const Query& query);
    void seekNames(Matches matches, const Query& query);

    MainWindow& m_window;
    Session& m_session;
    Job m_seeking;
};

} // namespace nsx
