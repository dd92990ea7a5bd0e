#include "core/report/document.h"
#include "core/report/formats/table_files.h"

#include <QTest>

using namespace nsx;

namespace {

QString paragraphOf(const QString& prose) {
    Document document;
    document.paragraph(prose);
    return toMarkdown(document).trimmed();
}

Table tableOf(const QString& name) {
    Table table = {{{"name", "Name", Unit::Name}, {"calls", "Calls", Unit::Count}}};
    table.add({{name, 1234}});
    return table;
}

QStringList tableLines(const QString& name) {
    Document document;
    document.table(tableOf(name));
    return toMarkdown(document).trimmed().split('\n');
}

} // namespace

class TestMarkdown : public QObject {
    Q_OBJECT

private slots:
    void proseIsEscaped() {
        QCOMPARE(paragraphOf("<b>*a*</b> [b](c)"), "\\<b\\>\\*a\\*\\</b\\> \\[b\\](c)");
        QCOMPARE(paragraphOf("# one"), "\\# one");
        QCOMPARE(paragraphOf("1. one"), "1\\. one");
        QCOMPARE(paragraphOf("kv_cache & more"), "kv_cache & more");
    }

    void aNameCannotLeaveItsCodeSpan() {
        const QString text = paragraphOf("In " + named("a` **b**\n# c") + '.');
        QCOMPARE(text.count('`'), 2);
        QVERIFY(text.startsWith("In `a") && text.endsWith("c`."));
        QVERIFY(!text.contains('\n'));
    }

    void aNameCannotLeaveItsCell() {
        QCOMPARE(tableLines("a|b"), QStringList({"| Name | Calls |", "|---|--:|", "| `a\\|b` | 1,234 |"}));
        QCOMPARE(tableLines("a\\|`b").last(), "| `a\\ \\|'b` | 1,234 |");
        QCOMPARE(tableLines("a\nb\rc").size(), 3);
    }

    void htmlHoldsNoMarkupButCode() {
        Document document;
        document.paragraph("<i> `a<b>`");
        QCOMPARE(toPreviewHtml(document), "<p>&lt;i&gt; <code>a&lt;b&gt;</code></p>\n");
    }

    void csvQuotesTextAndHoldsNoFormula() {
        QVERIFY(toCsv(tableOf("f<a, \"b\">")).contains("\"f<a, \"\"b\"\">\",1234"));
        QVERIFY(toCsv(tableOf("=1+1")).contains("'=1+1"));
    }
};

QTEST_GUILESS_MAIN(TestMarkdown)
#include "test_markdown.moc"
