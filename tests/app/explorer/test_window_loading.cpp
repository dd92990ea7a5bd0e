#include "tests/app/explorer/window_driver.h"
#include "widgets/navigation/welcome_page.h"
#include "widgets/timeline/sketch_view.h"

using namespace nsx;
using namespace nsx::test;

class TestWindowLoading : public QObject {
    Q_OBJECT

    /// Reads a run, and then stays in its baseline's export until it is cancelled.
    static Request endlessLoad() {
        return {.paths = {fixture("modelled_tp2")},
                .baselinePaths = {scratchFile("slow.nsys-rep", "NVIDIA Tegra Profiler Report")}};
    }

private slots:
    void initTestCase() {
#ifdef Q_OS_WIN
        QSKIP("The stand-in for nsys is a shell script");
#endif
        const QString nsys = scratchFile("nsys", "#!/bin/sh\nexec sleep 100\n");
        QVERIFY(QFile::setPermissions(nsys, QFile::ReadOwner | QFile::ExeOwner));
        qputenv("PATH", QFileInfo(nsys).path().toUtf8() + ':' + qgetenv("PATH"));
        qputenv("XDG_CACHE_HOME", scratchPath("cache").toUtf8());
    }

    void aLongLoadShowsWhatHasBeenRead() {
        WindowDriver user;
        const auto* sketch = user.window.findChild<SketchView*>();
        const auto* welcome = user.window.findChild<WelcomePage*>();
        user.session.open(endlessLoad());
        const auto gpus = [&] {
            const std::vector<Sketch::Lane>& lanes = sketch->picture().lanes;
            return std::count_if(lanes.begin(), lanes.end(),
                                 [](auto& lane) { return lane.kind == Sketch::Owner::Gpu; });
        };
        QTRY_VERIFY_WITH_TIMEOUT(sketch->isVisible() && gpus() == 2, 60'000);
        QVERIFY(!welcome->isVisible());
        user.clickButton("Cancel");
        QVERIFY(!sketch->isVisible() && welcome->isVisible());
    }

    void whatIsOpenStaysInViewMeanwhile() {
        WindowDriver user;
        user.open(fixture("train"));
        const auto* sketch = user.window.findChild<SketchView*>();
        QVERIFY(!sketch->isVisible());
        user.session.open(endlessLoad());
        QTRY_VERIFY_WITH_TIMEOUT(sketch->isVisible(), 60'000);
        QVERIFY(user.view().isVisible());
        user.open(fixture("tp1_eager"));
        QVERIFY(!sketch->isVisible() && user.view().isVisible());
    }
};

QTEST_MAIN(TestWindowLoading)
#include "test_window_loading.moc"
