#include "core/report/document.h"

namespace nsx {
namespace {

constexpr const char* kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2933; background: #fff; max-width: 960px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.1em; color: #5f6b7a; font-weight: 500 }
h2 { font-size: 1.25em; margin-top: 1.8em; border-bottom: 1px solid #d9dee4 }
h3 { font-size: 1.05em }
blockquote { margin: 0; padding: .5em 1em; border-left: 4px solid #1f5fb4; background: #f2f6fc }
blockquote b { display: block; font-size: 1.3em; line-height: 1.3; margin-bottom: .2em }
code { font: .88em ui-monospace, monospace; background: #f0f2f5; padding: .1em .25em; border-radius: 3px; overflow-wrap: anywhere }
table { border-collapse: collapse; margin: 1em 0; font-size: .92em; font-variant-numeric: tabular-nums; display: block; overflow-x: auto }
th, td { padding: .25em .7em; border-bottom: 1px solid #e6e9ed }
th { color: #5f6b7a; font-weight: 500 }
td[align=right] { white-space: nowrap }
figure { margin: 1.2em 0 }
figcaption { color: #5f6b7a; font-size: .88em }
svg { font-size: 12px; shape-rendering: crispEdges }
svg text { fill: #5f6b7a } svg .on { fill: #1a222b } svg .light { fill: #fff }
</style>
)";

QString inlineHtml(const QString& prose) {
    QString html;
    const QStringList pieces = printable(prose).split('`');
    for (qsizetype i = 0; i < pieces.size(); ++i)
        html += i % 2 == 1 ? "<code>" + pieces[i].toHtmlEscaped() + "</code>" : pieces[i].toHtmlEscaped();
    return html;
}

struct HtmlWriter {
    bool isPreview;
    QString html;

    void operator()(const Document::Heading& heading) {
        html += fill("<h%1>%2</h%1>\n", QString::number(heading.level), inlineHtml(heading.text));
    }
    void operator()(const Document::Paragraph& paragraph) {
        const QString lead = paragraph.lead.isEmpty() ? QString() : "<b>" + inlineHtml(paragraph.lead) + "</b> ";
        html += fill("<%1>%2</%1>\n", paragraph.isQuote ? "blockquote" : "p", lead + inlineHtml(paragraph.text));
    }
    void operator()(const Document::Bullets& bullets) {
        html += "<ul>";
        for (const QString& item : bullets.items)
            html += "<li>" + inlineHtml(item) + "</li>";
        html += "</ul>\n";
    }
    /// The page must stand alone, so it links to nothing.
    void operator()(const Document::Link& link) { html += "<p>" + inlineHtml(link.text) + "</p>\n"; }
    void operator()(const Document::Picture& picture) {
        if (!isPreview)
            html +=
                "<figure>" + picture.svg + "<figcaption>" + inlineHtml(picture.caption) + ".</figcaption></figure>\n";
    }
    void operator()(const Table& table) {
        const std::vector<size_t> shown = table.shownColumns();
        const auto cell = [&](const char* tag, size_t column, const QString& content) {
            html +=
                fill("<%1 align=%2>%3</%1>", tag, isNumeric(table.columns[column].unit) ? "right" : "left", content);
        };
        html += isPreview ? "<table cellpadding=3><tr>" : "<table><tr>";
        for (const size_t column : shown)
            cell("th", column, QString(table.columns[column].title).toHtmlEscaped());
        for (size_t row = 0; row < table.rows.size(); ++row) {
            html += "</tr>\n<tr>";
            QString indent = QString("&emsp;").repeated(qsizetype(table.depth(row)));
            for (const size_t column : shown)
                cell("td", column,
                     std::exchange(indent, {}) +
                         displayText(table.rows[row].cells[column], table.columns[column].unit).toHtmlEscaped());
        }
        html += "</tr></table>\n";
    }
};

QString bodyOf(const Document& document, bool isPreview) {
    HtmlWriter writer = {isPreview};
    for (const Document::Block& block : document.blocks())
        std::visit(writer, block);
    return writer.html;
}

} // namespace

QString toHtml(const Document& document, const QString& title) {
    return kHead + ("<title>" + printable(title).toHtmlEscaped() + "</title>\n") + bodyOf(document, false) +
           "</html>\n";
}

QString toPreviewHtml(const Document& document) {
    return bodyOf(document, true);
}

} // namespace nsx
