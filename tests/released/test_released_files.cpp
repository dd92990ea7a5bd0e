// What each release's window stored must open whole.

#include "app/explorer/session/preferences.h"
#include "app/explorer/session/saved_view.h"
#include "core/base/json.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/released/releases.h"
#include "tests/support/command.h"

#include <QDockWidget>
#include <QProcess>

using namespace nsx;
using namespace nsx::test;

class TestReleasedFiles : public QObject {
    Q_OBJECT
public:
    /// Qt drops a stored geometry on a screen of quite another width.
    static void initMain() {
        qputenv("QT_QPA_PLATFORM", "offscreen:configfile=" + sourcePath("released/screen.json").toUtf8());
    }

private slots:
    void aSavedViewOpensWhole() {
        for (const QString& release : releaseFolders()) {
            const QDir folder(folderOfFixtures({"tp1_graph", "tp1_eager"}));
            for (const char* name : {"saved.view.json", "phases.json", "categories.json"})
                putFile(folder.filePath(name), readFile(release + '/' + name));
            const QString path = folder.filePath("saved.view.json");
            WindowDriver user;
            user.drop(path);
            user.settle();
            QVERIFY(user.session.comparison());
            // A lane's key must still name a lane, not merely be kept.
            const auto views = user.window.findChildren<TimelineView*>();
            QCOMPARE(std::count_if(views.begin(), views.end(),
                                   [](TimelineView* view) { return view->scene().layout.pinnedHeight() > 0; }),
                     1);

            const Json stored = Json::parse(readFile(path).toStdString()).flatten();
            const Json again = Json::parse(SavedView(user.session).toJson(path).toStdString()).flatten();
            for (const auto& item : stored.items())
                QVERIFY2(item.key() == "/format_version" || again.at(item.key()) == item.value(), item.key().c_str());
        }
    }

    void settingsOpenWhole() {
        for (const QString& release : releaseFolders()) {
            WindowDriver user;
            putFile(QSettings().fileName(), readFile(release + "/settings.conf"));
            QSettings().sync();
            QCOMPARE(preferences::themeMode(), theme::Mode::Dark);
            QCOMPARE(preferences::language(), "en");
            QCOMPARE(preferences::recentRuns(), QList<QStringList>{{"/data/tp1_graph.sqlite"}});
            Session session;
            MainWindow window(session);
            window.remember({640, 480});
            QCOMPARE(window.size(), QSize(1300, 800));
            QVERIFY(window.findChild<QDockWidget*>("explanation")->isHidden());
            QVERIFY(!window.findChild<QDockWidget*>("tables")->isHidden());
        }
    }

    void everyOptionOfTheWindowStillExists() {
        QProcess window;
        window.start(QFileInfo(commandPath()).dir().filePath("nsys-llm-explorer"), {"--help"});
        QVERIFY(window.waitForFinished());
        requireOptions("nsys-llm-explorer", window.readAllStandardOutput());
    }
};

QTEST_MAIN(TestReleasedFiles)
#include "test_released_files.moc"
