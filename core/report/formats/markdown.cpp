#include "core/report/document.h"

#include <QRegularExpression>

namespace nsx {
namespace {

QString escaped(QString text) {
    // An underscore inside a word, and an ampersand before a space, mean nothing.
    static const QRegularExpression special(
        R"(([\\`*\[\]<>|~$@]|&(?! )|(?<![[:alnum:]])_|_(?![[:alnum:]])|:(?=//)|(?<=www)\.))");
    return text.replace(special, R"(\\1)");
}

QString code(QString text) {
    return text.trimmed().isEmpty() ? QString() : '`' + text.replace('`', '\'') + '`';
}

QString inlineMarkdown(const QString& prose) {
    static const QRegularExpression blockMarker(R"(\A\s*(\d*)([#+=-](?=[ #=-]|\z)|(?<=\d)[.)](?= )))");
    QString text;
    const QStringList pieces = printable(prose).split('`');
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        // Two spans that touch would read as one with a double backtick.
        const bool touches = i % 2 == 1 && text.endsWith('`');
        text += i % 2 == 1 ? (touches ? " " : "") + code(pieces[i]) : escaped(pieces[i]);
    }
    return text.replace(blockMarker, R"(\1\\2)");
}

QString cellMarkdown(const Cell& cell, Unit unit) {
    const QString text = displayText(cell, unit);
    if (unit != Unit::Name && unit != Unit::Kernel)
        return escaped(text);
    // In a table a pipe ends the cell even inside a code span, and a backslash before it would undo its escape.
    return code(text).replace("\\|", "\\ |").replace('|', "\\|");
}

QString withLead(const QString& lead, const QString& prose) {
    return ((lead.isEmpty() ? QString() : "**" + inlineMarkdown(lead) + "** ") + inlineMarkdown(prose)).trimmed();
}

struct Writer {
    QString text;
    bool isFolded = false;

    void operator()(const Document::Heading& heading) {
        text += QString(heading.level, '#') + ' ' + inlineMarkdown(heading.text) + '\n';
    }
    void operator()(const Document::Paragraph& paragraph) {
        const bool isQuoted =
            paragraph.style == Document::Paragraph::Quote || paragraph.style == Document::Paragraph::Alert;
        text += (isQuoted ? "> " : "") + withLead(paragraph.lead, paragraph.text) + '\n';
    }
    void operator()(const Document::Figures& figures) {
        QStringList sentences;
        for (const KeyFigure& figure : figures.items)
            sentences << capitalized(figure.caption) + ": " + figure.value + '.';
        text += inlineMarkdown(sentences.join(' ')) + '\n';
    }
    void operator()(const Document::Tasks& tasks) {
        int number = 0;
        for (const Task& task : tasks.items)
            text += QString::number(++number) + ". " + withLead(task.lead, task.text) + '\n';
    }
    /// The blank line after each block lets GitHub read what is inside as Markdown.
    void operator()(const Document::Fold& fold) {
        text += std::exchange(isFolded, !fold.title.isEmpty()) ? "</details>\n" : "";
        text += isFolded ? "<details>\n<summary>" + fold.title.toHtmlEscaped() + "</summary>\n" : QString();
    }
    void operator()(const Document::Bullets& bullets) {
        for (const QString& item : bullets.items)
            text += "- " + inlineMarkdown(item) + '\n';
    }
    void operator()(const Document::Picture&) {}
    void operator()(const Document::Link& link) {
        text += inlineMarkdown(link.text) + " See [" + link.target + "](" + link.target + ").\n";
    }
    void operator()(const Table& table) {
        const std::vector<size_t> shown = table.shownColumns();
        QString rule = "|";
        for (const size_t column : shown) {
            text += "| " + escaped(table.columns[column].title) + ' ';
            rule += isNumeric(table.columns[column].unit) ? "--:|" : "---|";
        }
        text += "|\n" + rule + '\n';
        for (size_t row = 0; row < table.rows.size(); ++row) {
            QString indent = QString("&emsp;").repeated(qsizetype(table.depth(row)));
            for (const size_t column : shown) {
                text += "| " + std::exchange(indent, {}) +
                        cellMarkdown(table.rows[row].cells[column], table.columns[column].unit) + ' ';
            }
            text += "|\n";
        }
    }
};

} // namespace

QString toMarkdown(const Document& document) {
    Writer writer;
    bool wasQuote = false;
    for (const Document::Block& block : document.blocks()) {
        if (std::holds_alternative<Document::Picture>(block))
            continue;
        const auto* paragraph = std::get_if<Document::Paragraph>(&block);
        const bool isQuote = paragraph && paragraph->style == Document::Paragraph::Quote;
        if (!writer.text.isEmpty())
            writer.text += isQuote && wasQuote ? ">\n" : "\n";
        wasQuote = isQuote;
        std::visit(writer, block);
    }
    return writer.text;
}

} // namespace nsx
