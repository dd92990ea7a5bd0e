#include "app/explorer/commands/palette.h"

#include "app/explorer/main_window.h"
#include "app/explorer/tabs/session_tabs.h"
#include "core/findings/scenario_choices.h"

#include <QMenuBar>

#include <algorithm>

namespace nsx {
namespace {

constexpr size_t kMostNames = 50;
/// Beyond any distance of a title itself.
constexpr int kByContext = 5;

} // namespace

Palette::Palette(MainWindow& window, Session& session) : CommandPalette(window), m_window(window), m_session(session) {
    connect(this, &CommandPalette::queryChanged, this, &Palette::answer);
    // Its entries would stand for another run's findings and names.
    for (const auto signal : {&Session::explanationChanged, &Session::comparisonChanged}) {
        connect(&session, signal, this, [this] {
            m_seeking.cancel();
            hide();
        });
    }
}

void Palette::offer(Matches& matches, const Query& query, Entry entry, const QString& context, int handicap) {
    if (const std::optional<int> distance = query.distanceTo(entry.title))
        matches.push_back({std::move(entry), *distance + handicap});
    else if (query.distanceTo(entry.title + ' ' + context))
        matches.push_back({std::move(entry), kByContext + handicap});
}

void Palette::offerActions(Matches& matches, const Query& query, const QMenu& menu, const QString& prefix) {
    for (QAction* action : menu.actions()) {
        if (const QMenu* submenu = QMenu::menuInAction(action))
            offerActions(matches, query, *submenu, action->iconText() + " › ");
        else if (!action->isSeparator() && action->isEnabled() && action->isVisible() &&
                 action->objectName() != "palette")
            offer(matches, query,
                  {prefix + action->iconText(), action->shortcut().toString(QKeySequence::NativeText),
                   [action] { action->trigger(); }},
                  menu.menuAction()->iconText() + ' ' + action->toolTip() + ' ' + action->objectName());
    }
}

void Palette::offerFindings(Matches& matches, const Query& query) {
    Workspace& workspace = m_window.workspace();
    const QStringList findings = workspace.findings().cardTitles();
    for (int card = 0; card < findings.size(); ++card)
        offer(matches, query,
              {findings[card], tr("Finding"), [&workspace, card] { workspace.findings().followCard(card); }},
              tr("Finding"));
    for (const ScenarioChoices::Fix& fix : fixesFor(*m_session.focused().explanation())) {
        if (!query.isEmpty())
            offer(matches, query,
                  {withoutBackticks(fix.title.translated()), tr("What if"),
                   [&workspace, edits = fix.edits] { workspace.tryFix(edits); }},
                  tr("What if"));
    }
}

void Palette::offerPlaces(Matches& matches, const Query& query) {
    Workspace& workspace = m_window.workspace();
    for (const SessionTabs::Place& place : workspace.tabs().places()) {
        // One that the trace cannot fill says how to capture what it lacks.
        if (place.canBeFilled || !query.isEmpty())
            offer(matches, query,
                  {place.title, place.canBeFilled ? tr("Tab") : tr("Tab, empty for this trace"),
                   [&workspace, key = place.key] { workspace.openView({key}); }},
                  place.question + ' ' + tr("Tab"), place.canBeFilled ? 0 : kByContext);
    }
    const QString run = &m_session.focused() == &m_session.baseline() ? "A: " : "B: ";
    for (const SessionTabs::Place& place : workspace.runTabs().places()) {
        if (m_session.showsComparison() && place.canBeFilled && !query.isEmpty())
            offer(matches, query,
                  {run + place.title, tr("Tab"),
                   [this, &workspace, key = place.key] {
                       m_session.showComparison(false);
                       workspace.openView({key});
                   }},
                  place.question + ' ' + tr("Tab"));
    }
    const Trace& trace = m_session.focused().run().trace;
    for (RankId rank; rank < trace.rankCount && trace.rankCount > 1 && !query.isEmpty(); ++rank) {
        offer(matches, query,
              {tr("Rank %1").arg(trace.devices[rank].number), tr("Timeline"),
               [this, rank] {
                   m_session.focused().showRank(rank);
                   m_window.focusedView().setFocus();
               }},
              {});
    }
}

void Palette::seekNames(Matches matches, const Query& query) {
    std::vector<std::pair<OpenRun*, TimelinePtr>> runs = {{&m_session.focused(), m_session.focused().timeline()}};
    if (m_session.showsComparison())
        runs.emplace_back(&m_session.unfocused(), m_session.unfocused().timeline());
    using Found = std::vector<std::pair<OpenRun*, NamedEvents>>;
    m_seeking.start(
        [runs, query](Progress& progress) {
            Found found;
            for (const auto& [run, timeline] : runs) {
                for (const NamedEvents& name : findNames(*timeline, query, kMostNames, progress)) {
                    if (std::none_of(found.begin(), found.end(),
                                     [&](auto& one) { return one.second.events == name.events; }))
                        found.emplace_back(run, name);
                }
            }
            return found;
        },
        [this, before = std::move(matches)](const Found& found) {
            Matches all = before;
            for (const auto& [run, name] : found) {
                all.push_back({{name.title, translated(name.kind),
                                [this, run = run, events = name.events] {
                                    m_window.focusedView().setFocus();
                                    m_session.seek(*run, events);
                                }},
                               name.distance});
            }
            list(std::move(all), true);
        });
}

void Palette::list(Matches matches, bool areAll) {
    std::stable_sort(matches.begin(), matches.end(), [](auto& a, auto& b) { return a.distance < b.distance; });
    std::vector<Entry> sorted;
    for (Match& match : matches)
        sorted.push_back(std::move(match.entry));
    setEntries(std::move(sorted), areAll);
}

void Palette::answer(const QString& text) {
    const Query query(text);
    const bool isOpen = m_session.focused().isOpen();
    Matches matches;
    if (isOpen) {
        offerFindings(matches, query);
        offerPlaces(matches, query);
    }
    for (size_t row = 0; row < m_session.sweep().runs().size() && !query.isEmpty(); ++row)
        offer(matches, query,
              {m_session.sweep().runs()[row].listed().name, tr("Run"), [this, row] { m_session.openFromSweep({row}); }},
              {});
    for (const QAction* title : m_window.menuBar()->actions())
        offerActions(matches, query, *QMenu::menuInAction(title), {});
    m_seeking.cancel();
    const bool seeksNames = isOpen && !query.isEmpty();
    if (seeksNames)
        seekNames(matches, query);
    list(std::move(matches), !seeksNames);
}

} // namespace nsx
