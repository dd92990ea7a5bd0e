#pragma once

#include "core/compare/task.h"
#include "core/findings/verdict.h"
#include "core/tables/table.h"

namespace nsx {

/// For a page's reader, who may never have seen a trace.
constexpr const char* kWordsForNewcomers =
    "A step is one pass through the model: a decode step gives each request one more token, and a prefill reads a "
    "prompt. A rank is one GPU's share of the job, and a kernel is one piece of its work. The host is the CPU that "
    "feeds the GPUs. Transfer is data moving between GPUs, as in an all-reduce, and waiting is for a GPU that is late.";

/// A report as its reader sees it, in no particular format. All text is prose.
class Document {
public:
    struct Heading {
        int level;
        QString text;
    };
    struct Paragraph {
        QString lead; ///< Set in bold before the text.
        QString text;
        enum Style { Plain, Quote, Alert, Aside } style = Plain;
    };
    /// Shown large on a page, and else as sentences.
    struct Figures {
        std::vector<KeyFigure> items;
    };
    /// A numbered list.
    struct Tasks {
        std::vector<Task> items;
    };
    /// What follows is folded away under the title, up to the next Fold. One without a title only ends the last.
    struct Fold {
        QString title;
    };
    struct Bullets {
        QStringList items;
    };
    struct Link {
        QString text;
        QString target; ///< One of our own file names.
    };
    /// Only HTML shows it.
    struct Picture {
        QString svg;
        QString caption;
    };
    using Block = std::variant<Heading, Paragraph, Figures, Tasks, Fold, Bullets, Link, Picture, Table>;

    /// Adds what `draw` returns, but calls it only if pictures are wanted.
    template <typename Draw>
    void picture(const Draw& draw) {
        if (Picture drawn = hasPictures ? draw() : Picture(); !drawn.svg.isEmpty())
            m_blocks.emplace_back(std::move(drawn));
    }
    bool hasPictures = false;

    void heading(int level, const QString& text) { m_blocks.emplace_back(Heading{level, text}); }
    void paragraph(const QString& text, const QString& lead = {});
    /// Small print.
    void aside(const QString& text) { m_blocks.emplace_back(Paragraph{{}, text, Paragraph::Aside}); }
    /// Its caveat, then the verdict itself, without its figures.
    void verdict(const Verdict& verdict);
    void figures(const std::vector<KeyFigure>& items);
    /// Under a heading, unless there are none.
    void tasks(const std::vector<Task>& items);
    /// Likewise.
    void warnings(const QStringList& items);
    void fold(const QString& title) { m_blocks.emplace_back(Fold{title}); }
    void endFold() { fold({}); }
    void bullets(const QStringList& items);
    void link(const QString& text, const QString& target) { m_blocks.emplace_back(Link{text, target}); }
    /// The table's lead and first `rows` rows, then its note and where the rest is.
    void table(const Table& table, size_t rows = SIZE_MAX, const QString& fileWithAll = {});

    const std::vector<Block>& blocks() const { return m_blocks; }

private:
    std::vector<Block> m_blocks;
};

/// GitHub's dialect.
QString toMarkdown(const Document& document);

/// One page that loads nothing else.
QString toHtml(const Document& document, const QString& title);
/// Without pictures, links or style: the part of HTML that QTextDocument shows well.
QString toPreviewHtml(const Document& document);

} // namespace nsx
