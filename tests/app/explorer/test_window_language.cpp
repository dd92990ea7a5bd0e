#include "app/explorer/language.h"
#include "app/explorer/session/preferences.h"
#include "tests/app/explorer/window_driver.h"
#include "tests/support/files.h"
#include "widgets/navigation/key_list.h"

#include <QMenu>
#include <QProcess>
#include <QSignalSpy>
#include <QTextBrowser>
#include <QXmlStreamReader>

using namespace nsx;
using namespace nsx::test;

namespace {

struct Entry {
    QString context;
    QString source;
    QString translation;
    bool isFinished = false;
};

/// The catalogue after lupdate has added what it finds in `folders`, and dropped all else.
std::vector<Entry> entriesIn(const QStringList& folders) {
    const QString catalogue = scratchPath("zh_CN.ts");
    QFile::copy(NSX_SOURCES "/translations/nsys-llm-explorer_zh_CN.ts", catalogue);
    QProcess lupdate;
    lupdate.setWorkingDirectory(NSX_SOURCES);
    lupdate.start(NSX_LUPDATE, QStringList{"-no-obsolete", "-I", "."} + folders + QStringList{"-ts", catalogue});
    if (!lupdate.waitForFinished(120'000) || lupdate.exitCode() != 0)
        qFatal("lupdate failed: %s", lupdate.readAllStandardError().constData());

    std::vector<Entry> entries;
    QString context;
    for (QXmlStreamReader xml(readFile(catalogue)); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"name") {
            context = xml.readElementText();
        } else if (xml.name() == u"source") {
            entries.push_back({context, xml.readElementText()});
        } else if (xml.name() == u"translation") {
            entries.back().isFinished = !xml.attributes().hasAttribute("type");
            entries.back().translation = xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
        }
    }
    return entries;
}

/// What a translation must keep: placeholders, and the flags and commands between backticks.
QStringList fixedParts(const QString& text) {
    static const QRegularExpression fixed("%[0-9n]|`[^`]*`");
    QStringList parts;
    for (const QRegularExpressionMatch& match : fixed.globalMatch(text))
        parts << match.captured();
    parts.sort();
    return parts;
}

/// The text of every control, whether it is visible or not. Cards hold findings, which stay English.
QStringList controlText(const QWidget& window) {
    QStringList texts;
    for (const QAction* action : window.findChildren<QAction*>())
        texts << action->text() << action->toolTip();
    for (const QWidget* widget : window.findChildren<QWidget*>())
        texts << (widget->inherits("nsx::Card") ? QString() : widget->accessibleName())
              << (widget->toolTip().startsWith('<') ? QString() : widget->toolTip());
    for (const QAbstractButton* button : window.findChildren<QPushButton*>())
        texts << button->text();
    for (const QLineEdit* field : window.findChildren<QLineEdit*>())
        texts << field->placeholderText();
    for (const QTabBar* bar : window.findChildren<QTabBar*>()) {
        for (int tab = 0; tab < bar->count(); ++tab)
            texts << bar->tabText(tab) << bar->tabToolTip(tab);
    }
    for (const TableView* table : window.findChildren<TableView*>()) {
        for (int column = 0; column < table->model()->columnCount(); ++column)
            texts << table->model()->headerData(column, Qt::Horizontal).toString();
    }
    return texts;
}

bool hasChinese(const QString& text) {
    return std::any_of(text.begin(), text.end(), [](QChar c) { return c.script() == QChar::Script_Han; });
}

/// Acronyms, and names such as cuBLAS, are the same in Chinese.
bool isEnglish(const QString& text) {
    static const QRegularExpression word(R"(\b[A-Z]?[a-z]{3,}\b)");
    return text.contains(word) && !hasChinese(text);
}

} // namespace

class TestWindowLanguage : public QObject {
    Q_OBJECT

private slots:
    void everyStringInTheSourcesIsTranslated() {
        const std::vector<Entry> entries = entriesIn({"core", "widgets", "app"});
        QVERIFY(entries.size() > 400);
        for (const Entry& entry : entries) {
            QVERIFY2(entry.isFinished && !entry.translation.isEmpty(), qUtf8Printable(entry.source));
            QCOMPARE(fixedParts(entry.translation), fixedParts(entry.source));
        }
    }

    void coreUsesOnlyTheContextsThatTheWindowLooksIn() {
        for (const Entry& entry : entriesIn({"core"}))
            QVERIFY2(entry.context == "nsx" || entry.context == "nsx::Message", qUtf8Printable(entry.source));
    }

    void noControlIsLeftInEnglish() {
        const Language chinese("zh_CN");
        WindowDriver user;
        QStringList texts = controlText(user.window);
        const auto visitTabs = [&] {
            for (const SessionTabs::Page& page : user.tabs().pages()) {
                user.tabs().showPage(page.widget);
                WindowDriver::settle();
                texts += controlText(user.window);
            }
        };
        user.open(fixture("modelled_tp2"));
        visitTabs();
        user.drop(fixture("modelled_tp1"));
        WindowDriver::settle();
        visitTabs();

        texts.removeDuplicates();
        QVERIFY(std::count_if(texts.begin(), texts.end(), hasChinese) > 100);
        texts.removeIf([](const QString& text) { return !isEnglish(text) || text == "English"; });
        QCOMPARE(texts.join(" | "), "");
    }

    void onlyMenusShowTheirMnemonics() {
        const Language chinese("zh_CN");
        WindowDriver user;
        QCOMPARE(user.window.findChild<QAction*>("open")->iconText(), "打开…");
        user.trigger("keys");
        const QString keys = user.window.findChild<KeyList*>()->findChild<QTextBrowser*>()->toPlainText();
        QVERIFY2(keys.contains("打开…") && !keys.contains(QRegularExpression(R"(\([A-Z]\))")), qUtf8Printable(keys));
    }

    void anErrorIsTranslatedInTheWindowAlone() {
        const Language chinese("zh_CN");
        WindowDriver user;
        user.open(scratchPath("missing.sqlite"));
        QVERIFY(user.shownText().contains("文件不存在"));
        const Error error("a%2", Message::tr("The file cannot be read: %1.").with("100%1"),
                          Message::tr("Check the path."));
        QCOMPARE(error.message(), "a%2: The file cannot be read: 100%1. Check the path.");
        QCOMPARE(error.cause().translated(), "无法读取文件：100%1。");
    }

    void theReportStaysEnglish() {
        qputenv("SOURCE_DATE_EPOCH", "1");
        const auto exported = [](const QString& language) {
            const Language installed(language);
            WindowDriver user;
            user.open(fixture("modelled_tp2"));
            const QString folder = scratchPath("report");
            user.session.exportReport(folder);
            WindowDriver::settle();
            return readFile(folder + "/report.md") + readFile(folder + "/report.json") +
                   readFile(folder + "/report.html");
        };
        QCOMPARE(exported("zh_CN"), exported("en"));
    }

    void theMenuStoresTheChoiceAndAsksForANewWindow() {
        WindowDriver user;
        const QSignalSpy changes(&user.window, &MainWindow::languageChanged);
        QVERIFY(user.window.findChild<QAction*>("systemLanguage")->isChecked());
        user.trigger("chinese");
        QCOMPARE(preferences::language(), "zh_CN");
        QCOMPARE(changes.size(), 1);
    }

    void aLanguageThatWeLackFallsBackToEnglish() {
        const Language finnish("fi_FI");
        QCOMPARE(translated("Kernel"), "Kernel");
    }
};

QTEST_MAIN(TestWindowLanguage)
#include "test_window_language.moc"
