#include "core/report/document.h"

namespace nsx {
namespace {

constexpr const char* kHead = R"(<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --text: #1f2933; --muted: #5a6675; --paper: #fff; --line: #dde2e8; --code: #f0f2f5;
        --accent: #1f5fb4; --tint: #f2f6fc; --alert: #b4560b; --alert-tint: #fdf3e4 }
@media screen and (prefers-color-scheme: dark) {
  :root { --text: #e2e6eb; --muted: #a3adba; --paper: #181b20; --line: #343a43; --code: #2a3038;
          --accent: #6aa5e0; --tint: #202935; --alert: #f0a552; --alert-tint: #34291a }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--text); background: var(--paper); max-width: 960px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.1em; color: var(--muted); font-weight: 500 }
h2 { font-size: 1.25em; margin-top: 1.6em; border-bottom: 1px solid var(--line) }
h3 { font-size: 1.05em }
blockquote { margin: 0; padding: .5em 1em; border-left: 4px solid var(--accent); background: var(--tint) }
blockquote b { display: block; font-size: 1.3em; line-height: 1.35; margin-bottom: .2em }
blockquote + blockquote { padding-top: 0; color: var(--muted) }
.alert { padding: .6em 1em; border-left: 4px solid var(--alert); background: var(--alert-tint) }
.aside, figcaption, dt, th { color: var(--muted) }
.aside, figcaption { font-size: .88em }
dl { display: flex; flex-wrap: wrap; gap: .8em 2.6em; margin: 1.3em 0 }
dl div { display: flex; flex-direction: column-reverse; justify-content: flex-end }
dd { margin: 0; font-size: 1.7em; font-weight: 600; line-height: 1.2 }
ol li { margin: .5em 0 }
code { font: .88em ui-monospace, monospace; background: var(--code); padding: .1em .25em; border-radius: 3px; overflow-wrap: anywhere }
table { border-collapse: collapse; margin: 1em 0; font-size: .92em; font-variant-numeric: tabular-nums; display: block; overflow-x: auto }
th, td { padding: .25em .6em; border-bottom: 1px solid var(--line) }
th { font-weight: 500; vertical-align: bottom }
td[align=right] { white-space: nowrap }
details { border-top: 1px solid var(--line) }
details:first-of-type { margin-top: 2em }
summary { padding: .6em 0; font-weight: 600; color: var(--accent); cursor: pointer }
figure { margin: 1.2em 0; overflow-x: auto }
svg { display: block; min-width: 620px; font-size: 12px; shape-rendering: crispEdges }
svg text { fill: var(--muted) } svg .on { fill: #1a222b } svg .light { fill: #fff }
svg .strong { fill: var(--text); font-weight: 600 } svg .middle { text-anchor: middle } svg .end { text-anchor: end }
@media print {
  body { font-size: 10pt; margin: 0; max-width: none; print-color-adjust: exact }
  table { display: table; font-size: .8em } td[align=left] { min-width: 7em; overflow-wrap: anywhere } figure { overflow: visible }
  figure, blockquote, dl, tr, li { break-inside: avoid } h2, h3, summary { break-after: avoid }
  details::details-content { content-visibility: visible }
}
</style>
)";

QString inlineHtml(const QString& prose) {
    QString html;
    const QStringList pieces = printable(prose).split('`');
    for (qsizetype i = 0; i < pieces.size(); ++i)
        html += i % 2 == 1 ? "<code>" + pieces[i].toHtmlEscaped() + "</code>" : pieces[i].toHtmlEscaped();
    return html;
}

QString htmlWithLead(const QString& lead, const QString& prose) {
    return (lead.isEmpty() ? QString() : "<b>" + inlineHtml(lead) + "</b> ") + inlineHtml(prose);
}

struct HtmlWriter {
    bool isPreview;
    QString html;
    bool isFolded = false;

    void operator()(const Document::Heading& heading) {
        html += fill("<h%1>%2</h%1>\n", QString::number(heading.level), inlineHtml(heading.text));
    }
    void operator()(const Document::Paragraph& paragraph) {
        constexpr std::array patterns = {"<p>%1</p>\n", "<blockquote>%1</blockquote>\n", "<p class=alert>%1</p>\n",
                                         "<p class=aside>%1</p>\n"};
        html += fill(patterns[paragraph.style], htmlWithLead(paragraph.lead, paragraph.text));
    }
    void operator()(const Document::Figures& figures) {
        html += "<dl>";
        for (const KeyFigure& figure : figures.items)
            html += fill("<div><dt>%1</dt><dd>%2</dd></div>", inlineHtml(figure.caption), inlineHtml(figure.value));
        html += "</dl>\n";
    }
    void operator()(const Document::Tasks& tasks) {
        html += "<ol>";
        for (const Task& task : tasks.items)
            html += "<li>" + htmlWithLead(task.lead, task.text) + "</li>";
        html += "</ol>\n";
    }
    void operator()(const Document::Fold& fold) {
        html += std::exchange(isFolded, !isPreview && !fold.title.isEmpty()) ? "</details>\n" : "";
        html += isFolded ? "<details><summary>" + fold.title.toHtmlEscaped() + "</summary>\n" : QString();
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
