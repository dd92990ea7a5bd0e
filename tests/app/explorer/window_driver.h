#pragma once

#include "app/explorer/main_window.h"
#include "app/explorer/tabs/session_tabs.h"
#include "tests/support/fixtures.h"
#include "widgets/tables/table_view.h"

#include <QtTest/qtest_widgets.h>

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>

namespace nsx::test {

/// A shown main window, and the things that a user does to it.
class WindowDriver {
public:
    explicit WindowDriver(QSize size = {1400, 900}) {
        window.resize(size);
        window.show();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The window did not appear");
    }

    static void settle() {
        QApplication::processEvents();
        if (!QTest::qWaitFor([] { return !Job::isAnyRunning(); }, 120'000))
            qFatal("A job did not finish");
        QApplication::processEvents();
    }
    void open(const QString& path) {
        session.open(QStringList(path));
        settle();
    }
    void drop(const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        // Qt 6.12 wants a QPointF, which Qt 6.4 does not take.
        QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(QPoint(50, 200), Qt::CopyAction, &data, Qt::LeftButton, {});)
        QApplication::sendEvent(&window, &enter);
        QDropEvent event({50, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &event);
    }

    OpenRun& run() { return session.focused(); }
    TimelineView& view() { return window.focusedView(); }
    const Scene& scene() { return view().scene(); }

    /// Sends a key to whatever has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        // Without a window manager, nobody hands the focus back after a dialog.
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The window has lost the focus");
        QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, key, modifiers);
        settle();
    }
    void click(QPoint point) {
        QTest::mouseClick(view().viewport(), Qt::LeftButton, {}, point);
        settle();
    }
    void drag(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(view().viewport(), button, {}, from);
        QTest::mouseMove(view().viewport(), (from + to) / 2);
        QTest::mouseMove(view().viewport(), to);
        QTest::mouseRelease(view().viewport(), button, {}, to);
        settle();
    }
    void wheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers) {
        QWheelEvent event(point, point, {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase, false);
        QApplication::sendEvent(view().viewport(), &event);
    }
    QPoint pointOf(EventRef event) { return scene().rectOf(event).value_or(QRectF()).center().toPoint(); }

    template <typename Widget>
    Widget& visible() {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->isVisible())
                return *widget;
        }
        qFatal("No %s is visible", Widget::staticMetaObject.className());
    }
    /// By its accessible name. A visible one comes first.
    template <typename Widget>
    Widget& control(const QString& name) {
        Widget* found = nullptr;
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->accessibleName() == name && (!found || (widget->isVisible() && !found->isVisible())))
                found = widget;
        }
        if (!found)
            qFatal("There is no %s", qPrintable(name));
        return *found;
    }
    void clickButton(const QString& text) {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text() == text) {
                QTest::mouseClick(button, Qt::LeftButton);
                return settle();
            }
        }
        qFatal("There is no button %s", qPrintable(text));
    }
    /// Chooses a menu entry.
    void trigger(const char* name) {
        window.findChild<QAction*>(name)->trigger();
        settle();
    }
    SessionTabs& tabs() { return window.workspace().tabs(); }
    /// The titles in the bar of questions, or in that of the chosen question's tabs.
    QStringList titlesIn(const QString& barName) {
        const auto& bar = control<QTabBar>(barName);
        QStringList titles;
        for (int tab = 0; tab < bar.count(); ++tab)
            titles << bar.tabText(tab);
        return titles;
    }
    QString currentTab() { return titlesIn("Tabs").value(control<QTabBar>("Tabs").currentIndex()); }
    /// Clicks through the questions until one has that tab.
    void chooseTab(const QString& title) {
        const auto clickTab = [this](const QString& barName, qsizetype tab) {
            auto& bar = control<QTabBar>(barName);
            QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(int(tab)).center());
            settle();
        };
        for (int question = 0; !titlesIn("Tabs").contains(title); ++question) {
            if (question == titlesIn("Questions").size())
                qFatal("There is no tab %s", qPrintable(title));
            clickTab("Questions", question);
        }
        clickTab("Tabs", titlesIn("Tabs").indexOf(title));
    }
    /// Opens the palette, types, and presses Enter at once.
    void goTo(const QString& text) {
        press(Qt::Key_K, Qt::ControlModifier);
        QTest::keyClicks(window.focusWidget(), text);
        press(Qt::Key_Return);
    }
    void clickRow(int row, bool twice = false) {
        auto& table = visible<TableView>();
        const QPoint point = table.visualRect(table.model()->index(row, 0)).center();
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, point);
        if (twice)
            QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, point);
        settle();
    }
    /// Types `text` and Enter into the next dialog that opens.
    void answerDialog(const QString& text) {
        QTimer::singleShot(10, &window, [this, text] {
            QWidget* dialog = QApplication::activeModalWidget();
            if (!dialog)
                return answerDialog(text);
            auto* field = dialog->findChild<QLineEdit*>();
            field->setText(text);
            QTest::keyClick(field, Qt::Key_Return);
        });
    }

    /// Clicks a button of the next question, and then calls `next`.
    void answerQuestion(const QString& button, const std::function<void()>& next = {}) {
        QTimer::singleShot(10, &window, [this, button, next] {
            const auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            if (!question)
                return answerQuestion(button, next);
            for (QAbstractButton* choice : question->buttons()) {
                if (choice->text().remove('&') == button)
                    QTest::mouseClick(choice, Qt::LeftButton);
            }
            if (next)
                next();
        });
    }

    /// All visible text, but for what tables and the timeline paint.
    QString shownText() {
        QString text;
        for (const QLabel* label : window.findChildren<QLabel*>())
            text += label->isVisible() ? label->text() + '\n' : QString();
        for (const QTextBrowser* browser : window.findChildren<QTextBrowser*>())
            text += browser->isVisible() ? browser->toPlainText() + '\n' : QString();
        return text.replace(QChar::Nbsp, ' ');
    }

private:
    /// Each window starts from empty settings, which are never the user's.
    struct FreshSettings {
        FreshSettings() {
            QCoreApplication::setOrganizationName("tests");
            QSettings::setDefaultFormat(QSettings::IniFormat);
            QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, scratchPath("settings"));
        }
    } m_settings;

public:
    Session session;
    MainWindow window{session};
};

} // namespace nsx::test
