#include "app/explorer/controls/folder_dialog.h"
#include "app/explorer/controls/lit_histogram.h"
#include "app/explorer/controls/model_dialog.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/export_builder.h"
#include "widgets/base/theme.h"
#include "widgets/charts/chart.h"
#include "widgets/navigation/command_palette.h"

#include <QListWidget>
#include <QScrollBar>
#include <QTreeWidget>

using namespace nsx;
using namespace nsx::test;

namespace {

/// The visible controls in `root` that lack a name or a tooltip.
QStringList undescribedIn(const QWidget& root) {
    QStringList lacking;
    for (const QWidget* widget : root.findChildren<QWidget*>()) {
        const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("nsx::Chart") ||
                               ((widget->focusPolicy() & Qt::TabFocus) && !widget->focusProxy());
        // The button that clears a field is Qt's own.
        const bool isOurs = !widget->parent()->inherits("QLineEdit");
        if (isControl && isOurs && widget->isVisible() &&
            (widget->accessibleName().isEmpty() || widget->toolTip().isEmpty()))
            lacking << widget->metaObject()->className() +
                           (' ' + widget->accessibleName() + widget->property("text").toString());
        const auto* bar = qobject_cast<const QTabBar*>(widget);
        for (int tab = 0; bar && tab < bar->count(); ++tab) {
            if (bar->tabToolTip(tab).isEmpty())
                lacking << bar->tabText(tab);
        }
    }
    return lacking;
}

/// As WCAG defines it.
double contrastOf(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& color) {
        const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
        return 0.05 + 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) + 0.0722 * linear(color.blueF());
    };
    return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

} // namespace

class TestWindowTabs : public QObject {
    Q_OBJECT
private slots:
    void onlyTheTabsThatATraceFillsAreShown() {
        ExportBuilder bare;
        bare.worker(10).kernel("gemm", {0, kMillisecond});
        WindowDriver user;
        user.open(fixture("tp2_straggler"));
        QCOMPARE(user.titlesIn("Questions"), QStringList({"Where the time goes", "Why", "What if", "Details"}));
        QCOMPARE(user.titlesIn("Tabs"), QStringList({"Hotspots", "Steps", "Model", "Ranges"}));
        user.press(Qt::Key_2, Qt::ControlModifier);
        QCOMPARE(user.titlesIn("Tabs"), QStringList({"Idle time", "CUDA calls", "Communication", "Memory"}));
        user.open(bare.path());
        QCOMPARE(user.titlesIn("Questions"), QStringList({"Where the time goes", "Details"}));
        QCOMPARE(user.titlesIn("Tabs"), QStringList("Hotspots"));
        QCOMPARE(user.control<QComboBox>("View").findText("By role"), -1);
        user.press(Qt::Key_PageDown, Qt::ControlModifier);
        QCOMPARE(user.currentTab(), "Setup");
    }

    void theSelectionHasATabWhileThereIsOne() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.chooseTab("CUDA calls");
        user.press(Qt::Key_F6);
        user.view().setFocus();
        user.press(Qt::Key_Period);
        QCOMPARE(user.currentTab(), "Selection");
        user.press(Qt::Key_Escape);
        QCOMPARE(user.currentTab(), "CUDA calls");
        QVERIFY(!user.titlesIn("Tabs").contains("Selection"));
    }

    void aTallPageGivesItsRoomBack() {
        WindowDriver user({1280, 720});
        user.open(fixture("tp1_host"));
        const int usual = user.view().height();
        user.press(Qt::Key_3, Qt::ControlModifier);
        QVERIFY(user.view().height() < usual - 50);
        user.press(Qt::Key_1, Qt::ControlModifier);
        QCOMPARE(user.view().height(), usual);
        user.press(Qt::Key_3, Qt::ControlModifier);
        user.window.workspace().docksToStore();
        QCOMPARE(user.view().height(), usual);
    }

    void tabReachesEveryControlAndShowsWhereItIs() {
        WindowDriver user;
        user.open(fixture("tp2_straggler"));
        QStringList visited;
        for (int stop = 0; stop < 40; ++stop) {
            QWidget* left = user.window.focusWidget();
            const QImage focused = left->grab().toImage();
            user.press(Qt::Key_Tab);
            QVERIFY2(left->grab().toImage() != focused, qPrintable(left->accessibleName()));
            visited << left->accessibleName();
        }
        for (const char* name : {"Questions", "View", "Rank", "Filter rows", "Evidence", "Critical path", "Timeline"})
            QVERIFY2(visited.contains(name), name);
    }

    void aRowStaysChosenOnlyWhileItIsLitAndASortOutlastsANewWindow() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        auto& table = user.visible<TableView>();
        QTest::mouseClick(table.header()->viewport(), Qt::LeftButton, {}, {30, 8});
        user.settle();
        user.clickRow(1);
        QCOMPARE(table.chosenRows().size(), size_t(1));
        user.clickButton("Timeline");
        QVERIFY(table.chosenRows().empty());
        user.goTo("whole capture");
        QStringList names;
        for (int row = 0; row < table.model()->rowCount(); ++row)
            names << table.model()->index(row, 0).data().toString().toLower();
        QVERIFY(names.size() > 5 && std::is_sorted(names.begin(), names.end()));
    }

    void aRowsHistogramStaysWithItsTab() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        const auto& histogram = *user.window.findChild<LitHistogram*>();
        user.clickRow(0);
        QVERIFY(histogram.isVisible());
        for (const char* tab : {"Setup", "Report", "Steps"}) {
            user.chooseTab(tab);
            QVERIFY2(!histogram.isVisible(), tab);
        }
        user.chooseTab("Hotspots");
        QVERIFY(histogram.isVisible());
    }

    void anEmptyTableOffersNothingToSaveOrCopy() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        const auto offered = [&] {
            auto& table = user.visible<TableView>();
            QStringList texts;
            QTimer::singleShot(0, [&] {
                QWidget* menu = QApplication::activePopupWidget();
                for (const QAction* action : menu->actions())
                    texts << (action->isEnabled() ? action->text() : QString());
                QTest::keyClick(menu, Qt::Key_Escape);
            });
            QContextMenuEvent click(QContextMenuEvent::Mouse, {9, 9}, table.mapToGlobal(QPoint(9, 9)));
            QApplication::sendEvent(table.viewport(), &click);
            return texts;
        };
        QCOMPARE(offered(), QStringList({"Copy as tab-separated text", "Save as CSV…"}));
        user.goTo("NVLink");
        QVERIFY(user.visible<TableView>().table().note.english().contains("No NVLink counters"));
        QCOMPARE(offered(), QStringList({"", ""}));
    }

    void theFilterCanBeSeenInBothThemesAndKeepsItsRows() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        auto& filter = user.control<QLineEdit>("Filter rows");
        for (const char* name : {"darkTheme", "lightTheme"}) {
            user.trigger(name);
            const QImage image = user.window.grab().toImage();
            const QPoint edge = filter.mapTo(&user.window, QPoint(filter.width() / 2, 0));
            QVERIFY2(contrastOf(image.pixelColor(edge), image.pixelColor(edge - QPoint(0, 2))) >= 3, name);
        }
        const QAbstractItemModel& rows = *user.visible<TableView>().model();
        const int all = rows.rowCount();
        QTest::keyClicks(&filter, "NVJET");
        user.settle();
        QVERIFY(rows.rowCount() > 0 && rows.rowCount() < all);
        for (int row = 0; row < rows.rowCount(); ++row)
            QVERIFY(rows.index(row, 0).data().toString().contains("nvjet"));
    }

    void anEmptyCheckBoxCanBeSeenInBothThemes() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.press(Qt::Key_3, Qt::ControlModifier);
        auto& fixes = user.control<QListWidget>("Fixes");
        QCOMPARE(fixes.item(0)->checkState(), Qt::Unchecked);
        for (const char* name : {"darkTheme", "lightTheme"}) {
            user.trigger(name);
            const QImage image = fixes.viewport()->grab().toImage();
            const QRect row = fixes.visualItemRect(fixes.item(0));
            // From the row's edge to the middle of the box, where there is no text.
            double strongest = 1;
            for (int x = row.left(); x < row.left() + 8; ++x)
                strongest = std::max(strongest, contrastOf(image.pixelColor(x, row.center().y()), theme::background()));
            QVERIFY2(strongest >= 3, name);
        }
    }

    void theHotspotsFitASmallScreen() {
        WindowDriver user({1280, 720});
        user.open(fixture("tp2_straggler"));
        QCOMPARE(user.window.size(), QSize(1280, 720));
        QCOMPARE(user.visible<TableView>().horizontalScrollBar()->maximum(), 0);
    }

    void thePaletteFindsActionsTabsFixesKernelsAndRanges() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.goTo("capture whole");
        QCOMPARE(user.run().explanation()->analysis.choice.mode, WindowChoice::All);
        user.goTo("barriers");
        QCOMPARE(user.visible<TableView>().accessibleName(), "Barriers");
        QVERIFY(user.visible<TableView>().hasFocus());
        user.goTo("graphs");
        QCOMPARE(user.session.request().reportOptions.whatIfs, QStringList("graphs"));
        for (const QString name : {"detokenize", "vectorized_layer_norm_kernel", "decode_step_3"}) {
            user.goTo(name);
            const EventRef event = user.run().selectedEvent().value_or(EventRef());
            QVERIFY2(user.run().run().trace.names.text(user.run().timeline()->name(event)).contains(name),
                     qPrintable(name));
            QVERIFY(user.scene().view.contains(user.run().timeline()->span(event)));
            QVERIFY(user.view().hasFocus());
        }
    }

    void thePaletteIsWalkedByKeysAndLeavesNoTrace() {
        ExportBuilder builder;
        Worker& worker = builder.worker(10);
        for (const char* name : {"<b>zig</b>", "zigzag"}) {
            worker.push(name);
            worker.launch("gemm", kMillisecond);
            worker.pop();
        }
        WindowDriver user;
        user.goTo("Compare with");
        QVERIFY(user.visible<CommandPalette>().entries().empty());
        user.press(Qt::Key_Escape);
        user.open(builder.path());
        user.press(Qt::Key_K, Qt::ControlModifier);
        auto& palette = user.visible<CommandPalette>();
        QTest::keyClicks(user.window.focusWidget(), "zig");
        user.settle();
        QCOMPARE(palette.entries().size(), size_t(2));
        QVERIFY(user.control<QTreeWidget>("Matches").topLevelItem(1)->toolTip(0).contains("&lt;b&gt;zig"));
        user.press(Qt::Key_Down);
        user.press(Qt::Key_Return);
        QCOMPARE(user.run().highlight()->filter().text, "<b>zig</b>");

        const Span view = user.scene().view;
        user.press(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(user.window.focusWidget(), "wasd0");
        user.press(Qt::Key_Escape);
        QVERIFY(!palette.isVisible() && user.view().hasFocus());
        QCOMPARE(user.scene().view, view);
    }

    void thePaletteFindsWhatOnlyTheBaselineHas() {
        WindowDriver user;
        user.open(fixture("tp1_host"));
        user.drop(fixture("tp1_graph"));
        user.settle();
        user.goTo("detokenize");
        OpenRun& baseline = user.session.baseline();
        QVERIFY(baseline.highlight()->durations(baseline.viewport().span()).totals().count > 0);
        user.goTo("hotspots category");
        QCOMPARE(user.visible<TableView>().accessibleName(), "By category");
    }

    void thePaletteOpensARunOfASweep() {
        WindowDriver user;
        user.session.openSweep({fixture("tp1_eager"), fixture("tp1_graph")});
        user.settle();
        user.goTo("graph");
        QCOMPARE(user.window.windowTitle(), "tp1_graph");
    }

    void everyControlHasANameAndATooltip() {
        WindowDriver user;
        QStringList lacking = undescribedIn(user.window);
        const auto visitTabs = [&] {
            for (size_t i = 0; i < user.tabs().pages().size(); ++i) {
                user.press(Qt::Key_PageDown, Qt::ControlModifier);
                lacking += undescribedIn(user.window);
            }
        };
        user.drop(fixture("modelled_tp2"));
        lacking += undescribedIn(user.window);
        user.settle();
        user.goTo("nvjet");
        visitTabs();
        user.drag({400, 120}, {600, 120});
        visitTabs();
        user.drop(fixture("modelled_tp1"));
        user.settle();
        visitTabs();
        user.open(fixture("host_code/two"));
        visitTabs();
        user.drop(scratchFile("empty.sqlite", ""));
        user.press(Qt::Key_K, Qt::ControlModifier);
        lacking += undescribedIn(user.window);
        user.session.openSweep({fixture("tp1_eager"), fixture("tp1_graph")});
        user.settle();
        user.press(Qt::Key_F1);
        QVERIFY(user.shownText().contains("Pin or unpin the lane"));
        ModelDialog dialog({}, {}, &user.window);
        dialog.show();
        FolderDialog folders({}, {}, &user.window);
        folders.show();
        lacking += undescribedIn(user.window);
        lacking.removeDuplicates();
        QCOMPARE(lacking.join(" | "), "");
    }
};

QTEST_MAIN(TestWindowTabs)
#include "test_window_tabs.moc"
