#pragma once

#include "core/base/format.h"

#include <variant>
#include <vector>

namespace nsx {

/// The typed figures of a Statement. Each has one way to be written.
namespace figure {
struct Time {
    double nanos;
};
/// A time with its sign.
struct Change {
    double nanos;
};
struct Share {
    double percent;
};
struct Count {
    int64_t count;
    QString noun; ///< In the singular, or empty.
};
struct Size {
    double bytes;
};
struct Number {
    double value;
};
/// Text from a trace.
struct Name {
    QString text;
};

inline Share shareOf(double part, double whole) {
    return {percentOf(part, whole)};
}
} // namespace figure

/// A piece of evidence: words, with the figures in them kept as what they are. Its prose is made from them when asked.
class Statement {
public:
    Statement() = default;
    /// `pattern` must be a literal. Its %1, %2... stand for figures, for other statements, or for words that are prose.
    template <typename... Pieces>
    Statement(const char* pattern, const Pieces&... pieces) : m_pattern(pattern), m_pieces{pieceOf(pieces)...} {}
    /// "a, b and c". A long list ends "and 5 more".
    static Statement list(std::vector<Statement> items, qsizetype most = 6);

    QString text() const;
    /// Its figures of one type, in the order given, those of inner statements included.
    template <typename Figure>
    std::vector<Figure> figures() const {
        std::vector<Figure> found;
        for (const Piece& piece : m_pieces) {
            if (const auto* figure = std::get_if<Figure>(&piece))
                found.push_back(*figure);
            const auto* inner = std::get_if<List>(&piece);
            for (size_t i = 0; inner && i < inner->items.size(); ++i) {
                const std::vector<Figure> more = inner->items[i].template figures<Figure>();
                found.insert(found.end(), more.begin(), more.end());
            }
        }
        return found;
    }

private:
    struct List {
        std::vector<Statement> items;
        qsizetype most;
    };
    using Piece = std::variant<QString, figure::Time, figure::Change, figure::Share, figure::Count, figure::Size,
                               figure::Number, figure::Name, List>;

    static Piece pieceOf(const Statement& inner) { return List{{inner}, 1}; }
    static Piece pieceOf(const char* words) { return QString::fromUtf8(words); }
    template <typename Other>
    static Piece pieceOf(const Other& other) {
        return other;
    }

    const char* m_pattern = "";
    std::vector<Piece> m_pieces;
};

using Statements = std::vector<Statement>;

QStringList textsOf(const Statements& statements);

} // namespace nsx
