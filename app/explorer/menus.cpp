#include "app/explorer/menus.h"

#include "app/explorer/main_window.h"

#include <QInputDialog>
#include <QMenuBar>

namespace nsx {

Menus::Menus(MainWindow& window, Session& session, FileCommands& files)
    : QObject(&window), m_window(window), m_session(session), m_files(files),
      m_isOpen([&session] { return session.run().isOpen(); }) {
    addFileMenu();
    addViewMenu();
    addGoMenu();
    addAnalysisMenu();
    for (const auto signal :
         {&Session::opened, &Session::explanationChanged, &Session::selectionChanged, &Session::highlightChanged})
        connect(&session, signal, this, &Menus::refresh);
    refresh();
}

QAction* Menus::action(const char* name) const {
    return m_window.findChild<QAction*>(name);
}

void Menus::refresh() {
    for (const auto& [action, isEnabled] : m_conditions)
        action->setEnabled(isEnabled());
}

QAction* Menus::add(QMenu& menu, Command command) {
    QAction* action = menu.addAction(command.text, this, command.perform);
    action->setObjectName(command.name);
    action->setShortcuts(command.keys);
    if (command.isEnabled)
        m_conditions.emplace_back(action, command.isEnabled);
    return action;
}

QAction* Menus::addForTimeline(QMenu& menu, Command command) {
    if (!command.isEnabled)
        command.isEnabled = m_isOpen;
    QAction* action = add(menu, std::move(command));
    action->setShortcutContext(Qt::WidgetShortcut);
    for (TimelineView* view : m_window.findChildren<TimelineView*>())
        view->addAction(action);
    return action;
}

std::optional<Span> Menus::selectedTime() {
    const auto event = run().selectedEvent();
    return event ? run().timeline()->span(*event) : run().selectedSpan();
}

void Menus::addFileMenu() {
    QMenu& menu = *m_window.menuBar()->addMenu(tr("&File"));
    add(menu, {"open", tr("&Open…"), {QKeySequence::Open}, [this] { m_files.open(); }});
    add(menu, {"close", tr("&Close"), {Qt::CTRL | Qt::Key_W}, [this] { m_session.close(); }, m_isOpen});
    menu.addSeparator();
    add(menu, {"export", tr("&Export report…"), {Qt::CTRL | Qt::Key_E}, [this] { m_files.exportReport(); }, m_isOpen});
    menu.addSeparator();
    add(menu, {"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { m_window.close(); }});
}

void Menus::addViewMenu() {
    constexpr double kZoom = 1.5;
    QMenu& menu = *m_window.menuBar()->addMenu(tr("&View"));
    const auto zoom = [this](double factor) {
        return [this, factor] { run().viewport().zoom(factor, m_window.focusedView().timeOfInterest()); };
    };
    const auto pan = [this](int direction) {
        return [this, direction] { run().viewport().pan(direction * run().viewport().span().length() / 8); };
    };
    addForTimeline(menu, {"zoomIn", tr("Zoom in"), {Qt::Key_W, Qt::Key_Plus, Qt::Key_Equal}, zoom(kZoom)});
    addForTimeline(menu, {"zoomOut", tr("Zoom out"), {Qt::Key_S, Qt::Key_Minus}, zoom(1 / kZoom)});
    addForTimeline(menu, {"panLeft", tr("Pan left"), {Qt::Key_A, Qt::Key_Left}, pan(-1)});
    addForTimeline(menu, {"panRight", tr("Pan right"), {Qt::Key_D, Qt::Key_Right}, pan(1)});
    addForTimeline(menu, {"fitSelection",
                          tr("Fit the selection"),
                          {Qt::Key_F},
                          [this] { run().viewport().fit(selectedTime().value_or(Span())); },
                          [this] { return selectedTime().has_value(); }});
    addForTimeline(menu, {"fitAll", tr("Show everything"), {Qt::Key_0}, [this] { run().viewport().showEverything(); }});
    addForTimeline(menu,
                   {"back", tr("Back to the previous zoom"), {Qt::Key_Backspace}, [this] { run().viewport().back(); }});
}

void Menus::addGoMenu() {
    QMenu& menu = *m_window.menuBar()->addMenu(tr("&Go"));
    addForTimeline(menu, {"clear", tr("Clear the selection"), {Qt::Key_Escape}, [this] {
                              run().select({});
                              run().light({});
                          }});
}

void Menus::addAnalysisMenu() {
    QMenu& menu = *(m_analysisMenu = m_window.menuBar()->addMenu(tr("&Analyse")));
    const auto analyse = [this](Span span) { run().setWindow(choiceOf(run().run().trace, span)); };
    add(menu, {"analyseAuto", tr("The steady steps"), {}, [this] { run().setWindow({WindowChoice::Auto}); }, m_isOpen});
    add(menu, {"analyseAll", tr("The whole capture"), {}, [this] { run().setWindow({WindowChoice::All}); }, m_isOpen});
    add(menu, {"analyseVisible",
               tr("What the timeline shows"),
               {},
               [=, this] { analyse(run().viewport().span()); },
               m_isOpen});
    add(menu, {"analyseSelection",
               tr("The selected span"),
               {Qt::CTRL | Qt::Key_Return},
               [=, this] { analyse(selectedTime().value_or(Span())); },
               [this] { return !selectedTime().value_or(Span()).empty(); }});
    menu.addSeparator();
    add(menu, {"stepPattern", tr("Choose the ranges that are steps…"), {}, [this] { askForStepPattern(); }, m_isOpen});
}

void Menus::askForStepPattern() {
    Request request = m_session.request();
    QString& pattern = request.runOptions.stepPattern;
    QString prompt = tr("A regular expression for their names. Leave it empty to have them found.");
    for (bool isAccepted = false;; prompt = tr("That is not a valid regular expression.")) {
        pattern = QInputDialog::getText(&m_window, tr("Steps"), prompt, QLineEdit::Normal, pattern, &isAccepted);
        if (!isAccepted)
            return;
        if (QRegularExpression(pattern).isValid())
            return m_session.open(request);
    }
}

} // namespace nsx
