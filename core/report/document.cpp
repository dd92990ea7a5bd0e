#include "core/report/document.h"

#include "core/base/format.h"

namespace nsx {

void Document::paragraph(const QString& text, const QString& lead) {
    if (!text.isEmpty() || !lead.isEmpty())
        m_blocks.emplace_back(Paragraph{lead, text});
}

void Document::verdict(const Verdict& verdict) {
    if (!verdict.caveat.isEmpty())
        m_blocks.emplace_back(Paragraph{"Warning:", verdict.caveat, Paragraph::Alert});
    m_blocks.emplace_back(Paragraph{verdict.headline, verdict.outlook, Paragraph::Quote});
    if (!verdict.context.isEmpty())
        m_blocks.emplace_back(Paragraph{{}, verdict.context, Paragraph::Quote});
}

void Document::figures(const std::vector<KeyFigure>& items) {
    if (!items.empty())
        m_blocks.emplace_back(Figures{items});
}

void Document::tasks(const std::vector<Task>& items) {
    if (items.empty())
        return;
    heading(2, "What to do");
    m_blocks.emplace_back(Tasks{items});
}

void Document::warnings(const QStringList& items) {
    if (!items.isEmpty())
        heading(2, "Warnings");
    bullets(items);
}

void Document::bullets(const QStringList& items) {
    if (!items.isEmpty())
        m_blocks.emplace_back(Bullets{items});
}

void Document::table(const Table& table, size_t rows, const QString& fileWithAll) {
    const size_t shown = std::min(rows, table.rows.size());
    paragraph(table.lead);
    if (shown > 0)
        m_blocks.emplace_back(Table{table.columns, {table.rows.begin(), table.rows.begin() + ptrdiff_t(shown)}});
    QString note = table.note.english();
    if (shown < table.rows.size() && !fileWithAll.isEmpty()) {
        note = fill("The first %1 of the %2 rows in `%3`. ", formatCount(int64_t(shown)),
                    formatCount(int64_t(table.rows.size())), fileWithAll) +
               note;
    }
    paragraph(note.trimmed());
}

} // namespace nsx
