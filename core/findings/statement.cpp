#include "core/findings/statement.h"

#include "core/base/text.h"

namespace nsx {
namespace {

QString written(const QString& words) {
    return words;
}
QString written(figure::Time time) {
    return formatDuration(time.nanos);
}
QString written(figure::Change change) {
    return formatChange(change.nanos);
}
QString written(figure::Share share) {
    return formatPercent(share.percent);
}
QString written(const figure::Count& count) {
    return count.noun.isEmpty() ? formatCount(count.count) : counted(count.count, count.noun);
}
QString written(figure::Size size) {
    return formatBytes(size.bytes);
}
QString written(figure::Number number) {
    return formatNumber(number.value);
}
QString written(const figure::Name& name) {
    return named(name.text);
}

} // namespace

Statement Statement::list(std::vector<Statement> items, qsizetype most) {
    return {"%1", List{std::move(items), most}};
}

QString Statement::text() const {
    const auto write = []<typename T>(const T& piece) {
        if constexpr (std::is_same_v<T, List>)
            return listed(textsOf(piece.items), piece.most);
        else
            return written(piece);
    };
    QStringList texts;
    for (const Piece& piece : m_pieces)
        texts << std::visit(write, piece);
    return fillFrom(QString::fromUtf8(m_pattern), texts);
}

QStringList textsOf(const Statements& statements) {
    QStringList texts;
    for (const Statement& statement : statements)
        texts << statement.text();
    return texts;
}

} // namespace nsx
