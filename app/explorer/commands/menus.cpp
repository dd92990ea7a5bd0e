#include "app/explorer/commands/menus.h"

#include "app/explorer/main_window.h"

#include "app/explorer/commands/place_commands.h"
#include "app/explorer/commands/timeline_commands.h"
#include "app/explorer/session/preferences.h"
#include "widgets/navigation/key_list.h"

#include <QActionGroup>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QInputDialog>
#include <QKeyEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>

namespace nsx {
namespace {

/// The tool bar and the key list show icon texts. Qt drops an ampersand there, but not the "(&O)" that Chinese appends.
void dropMnemonicsFromIconTexts(const QWidget& window) {
    const QRegularExpression mnemonic(R"(\(&\w\)|&)");
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->text().contains('&'))
            action->setIconText(action->text().remove(mnemonic));
    }
}

} // namespace

Menus::Menus(MainWindow& window, Session& session, FileCommands& files, SearchBox& search)
    : CommandSet(window, session), m_files(files) {
    auto* timeline = new TimelineCommands(window, session);
    addFileMenu();
    QMenu& view = *window.menuBar()->addMenu(tr("&View"));
    timeline->addZooming(view);
    view.addSeparator();
    timeline->addPathSwitch(view);
    timeline->addLanes(*view.addMenu(tr("&Lanes")));
    addAppearance(view);
    QMenu& go = *window.menuBar()->addMenu(tr("&Go"));
    new PlaceCommands(window, session, go);
    go.addSeparator();
    timeline->addGoing(go, search);
    go.addSeparator();
    timeline->addMarks(go);
    addAnalysisMenu();
    addCompareMenu();
    addHelpMenu();
    addContextMenu();
    dropMnemonicsFromIconTexts(window);
    window.menuBar()->installEventFilter(this);
    for (QMenu* menu : window.findChildren<QMenu*>())
        menu->installEventFilter(this);
}

bool Menus::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride ||
        static_cast<QKeyEvent*>(event)->modifiers() & (Qt::ControlModifier | Qt::AltModifier))
        return false;
    event->accept();
    return true;
}

QAction* Menus::action(const char* name) const {
    return m_window.findChild<QAction*>(name);
}

void Menus::addFileMenu() {
    QMenu& menu = *m_window.menuBar()->addMenu(tr("&File"));
    add(menu, {"open",
               tr("&Open…"),
               {QKeySequence::Open},
               [this] { m_files.open(); },
               {},
               tr("Open a trace, or a saved view (Ctrl+O)")});
    add(menu,
        {"openFolder", tr("Open a &folder…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, [this] { m_files.openFolder(); }});
    add(menu, {"openSweep", tr("Open a s&weep…"), {}, [this] { m_files.openSweep(); }});
    addRecentRuns(*menu.addMenu(tr("Open &recent")));
    const Condition showsAny = [this] { return m_isOpen() || m_session.showsSweep(); };
    const Condition isWhole = [this] {
        return m_isOpen() || (m_session.showsSweep() && !m_session.sweep().progress());
    };
    add(menu, {"reload", tr("Re&load"), {Qt::Key_F5}, [this] { m_files.reload(); }, showsAny});
    add(menu, {"close", tr("&Close"), {Qt::CTRL | Qt::Key_W}, [this] { m_session.close(); }, showsAny});
    add(menu, {"backToSweep",
               tr("&Back to the sweep"),
               {Qt::ALT | Qt::Key_Left},
               [this] { m_session.close(); },
               m_isOpen,
               tr("Close this run, and show the sweep again")});
    menu.addSeparator();
    add(menu, {"export",
               tr("&Export report…"),
               {Qt::CTRL | Qt::Key_E},
               [this] { m_files.exportReport(); },
               isWhole,
               tr("Write the report, its page and its tables to a folder (Ctrl+E)")});
    add(menu, {"savePage",
               tr("Save as one page to s&hare…"),
               {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
               [this] { m_files.savePage(); },
               m_isOpen});
    add(menu, {"saveView", tr("&Save the view…"), {Qt::CTRL | Qt::Key_S}, [this] { m_files.saveView(); }, showsAny});
    add(menu,
        {"chromeTrace", tr("Export the span for &Perfetto…"), {}, [this] { m_files.exportChromeTrace(); }, m_isOpen});
    const auto picture = [this] { return m_window.workspace().timelines().grab(); };
    addForTimeline(menu, {"copyPicture", tr("Copy the timeline as a picture"), {QKeySequence::Copy}, [picture] {
                              QGuiApplication::clipboard()->setPixmap(picture());
                          }});
    add(menu, {"savePicture",
               tr("Save the timeline as a picture…"),
               {},
               [this, picture] { m_files.savePicture(picture()); },
               m_isOpen});
    menu.addSeparator();
    add(menu, {"quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { m_window.close(); }});
}

void Menus::addRecentRuns(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] {
        menu.clear();
        for (const QStringList& paths : preferences::recentRuns())
            menu.addAction(printable(paths.front()).replace('&', "&&"), this,
                           [this, paths] { m_files.openPaths(paths); });
    });
}

void Menus::addAppearance(QMenu& menu) {
    QMenu& themes = *menu.addMenu(tr("&Theme"));
    auto* choice = new QActionGroup(this);
    const auto addTheme = [&](const char* name, const QString& text, theme::Mode mode) {
        QAction* action = choice->addAction(add(themes, {name, text, {}, [mode] {
                                                             preferences::setThemeMode(mode);
                                                             theme::apply(mode);
                                                         }}));
        action->setCheckable(true);
        action->setChecked(preferences::themeMode() == mode);
    };
    addTheme("systemTheme", tr("As the system"), theme::Mode::System);
    addTheme("lightTheme", tr("Light"), theme::Mode::Light);
    addTheme("darkTheme", tr("Dark"), theme::Mode::Dark);
    addLanguages(*menu.addMenu(tr("Lan&guage")));
    menu.addSeparator();
    const auto addDockSwitch = [&](const char* name, const char* dockName, const QString& text) {
        auto* dock = m_window.findChild<QDockWidget*>(dockName);
        add(menu, {name, text, {}, [dock] { dock->setHidden(!dock->isHidden()); }, m_isOpen});
    };
    addDockSwitch("toggleFindings", "explanation", tr("Show or hide the findings"));
    addDockSwitch("toggleTabs", "tables", tr("Show or hide the tabs"));
    add(menu, {"resetLayout", tr("&Reset the layout"), {}, [this] {
                   preferences::forgetLayout();
                   m_window.workspace().resetLayout();
               }});
}

void Menus::addLanguages(QMenu& menu) {
    auto* choice = new QActionGroup(this);
    const auto addLanguage = [&](const char* name, const QString& text, const QString& language) {
        QAction* action = choice->addAction(add(menu, {name, text, {}, [this, language] {
                                                           preferences::setLanguage(language);
                                                           emit m_window.languageChanged();
                                                       }}));
        action->setCheckable(true);
        action->setChecked(preferences::language() == language);
    };
    addLanguage("systemLanguage", tr("As the system"), {});
    addLanguage("english", "English", "en");
    addLanguage("chinese", "简体中文（模型翻译 / model-translated）", "zh_CN");
}

void Menus::addHelpMenu() {
    QMenu& menu = *m_window.menuBar()->addMenu(tr("&Help"));
    add(menu, {"keys", tr("&Keys"), {Qt::Key_Question, Qt::Key_F1}, [this] {
                   (new KeyList(*m_window.menuBar(), &m_window))->show();
               }});
    add(menu,
        {"about", tr("&About"), {}, [this] {
             QMessageBox::about(
                 &m_window, "nsys-llm-explorer " NSX_VERSION,
                 tr("Explains Nsight Systems and PyTorch profiler traces of LLM workloads. It is free software under "
                    "the GNU GPL, version 3 or later, and is built with Qt and QCustomPlot."));
         }});
}

void Menus::addContextMenu() {
    auto* menu = new QMenu(&m_window);
    for (const auto& section :
         std::vector<std::vector<const char*>>{{"followLink", "fitSelection", "analyseSelection", "mark"},
                                               {"pin", "hideLane", "showLanes", "foldGroup", "hostLanes", "quietLanes"},
                                               {"copyPicture", "savePicture", "chromeTrace"}}) {
        menu->addSeparator();
        for (const char* name : section)
            menu->addAction(action(name));
    }
    for (const TimelineView* view : m_window.findChildren<TimelineView*>())
        connect(view, &TimelineView::menuRequested, menu, [menu](QPoint position) { menu->popup(position); });
}

void Menus::addAnalysisMenu() {
    QMenu& menu = *(m_analysisMenu = m_window.menuBar()->addMenu(tr("&Analyse")));

    add(menu, {"analyseAuto", tr("The steady steps"), {}, [this] { run().setMode(WindowChoice::Auto); }, m_isOpen});
    add(menu, {"analyseAll", tr("The whole capture"), {}, [this] { run().setMode(WindowChoice::All); }, m_isOpen});
    add(menu, {"analyseVisible",
               tr("What the timeline shows"),
               {},
               [this] { run().analyse(run().viewport().span()); },
               m_isOpen});
    add(menu, {"analyseSelection",
               tr("Analyse this span"),
               {Qt::CTRL | Qt::Key_Return},
               [this] { run().analyse(run().selectedTime().value_or(Span())); },
               [this] { return !run().selectedTime().value_or(Span()).empty(); }});
    menu.addSeparator();
    add(menu, {"stepPattern", tr("Choose the ranges that are steps…"), {}, [this] { askForStepPattern(); }, m_isOpen});
    add(menu, {"model", tr("The model and the GPU…"), {}, [this] { m_files.askForModel(); }, m_isOpen});
    add(menu, {"phaseMap", tr("Load a phase map…"), {}, [this] { m_files.loadPhaseMap(); }, m_isOpen});
    add(menu, {"categories", tr("Load kernel categories…"), {}, [this] { m_files.loadCategories(); }, m_isOpen});
}

void Menus::addCompareMenu() {
    QMenu& menu = *m_window.menuBar()->addMenu(tr("&Compare"));
    const Condition isComparing = [this] { return m_session.comparison() != nullptr; };
    add(menu, {"compare",
               tr("&Compare with…"),
               {Qt::CTRL | Qt::Key_D},
               [this] { m_files.compareWith(); },
               m_isOpen,
               tr("Set another run beside this one (Ctrl+D)")});
    add(menu, {"swap", tr("&Swap A and B"), {}, [this] { m_session.swap(); }, isComparing});
    QAction* link = add(menu, {"link",
                               tr("Zoom and pan &together"),
                               {Qt::CTRL | Qt::Key_L},
                               [this] { m_session.setLinked(!m_session.isLinked()); },
                               isComparing});
    link->setCheckable(true);
    connect(&m_session, &Session::comparisonChanged, link, [this, link] { link->setChecked(m_session.isLinked()); });
    add(menu, {"align", tr("&Align at the median steps"), {}, [this] { m_session.alignAtMedianSteps(); }, isComparing});
    add(menu, {"alignLayers",
               tr("Show one &layer of both"),
               {},
               [this] { m_session.alignAtLayers(); },
               [this] { return m_session.comparison() && sameLayers(*m_session.comparison()); }});
    add(menu,
        {"closeComparison", tr("Close the comparison"), {}, [this] { m_session.closeComparison(); }, isComparing});
}

void Menus::askForStepPattern() {
    RunOptions options = m_session.request().runOptions;
    QString& pattern = options.stepPattern;
    QString prompt = tr("A regular expression for their names. Leave it empty to have them found.");
    for (bool isAccepted = false;; prompt = tr("That is not a valid regular expression.")) {
        pattern = QInputDialog::getText(&m_window, tr("Steps"), prompt, QLineEdit::Normal, pattern, &isAccepted);
        if (!isAccepted)
            return;
        if (QRegularExpression(pattern).isValid())
            return m_files.reopenWith(options);
    }
}

} // namespace nsx
