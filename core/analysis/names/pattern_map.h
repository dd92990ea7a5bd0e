#pragma once

#include <QRegularExpression>
#include <QStringList>

#include <optional>
#include <vector>

namespace nsx {

/// Ordered rules of the form `{"label": ["substring", "re:regex"]}`. Substrings ignore case; the first label with a
/// match wins.
class PatternMap {
public:
    /// Both throw an Error that names the file and the rule at fault.
    static PatternMap load(const QString& path);
    static PatternMap parse(const QString& json, const QString& path);

    const QStringList& labels() const { return m_labels; }
    /// The position of the label for `name`.
    std::optional<qsizetype> match(const QString& name) const;

private:
    struct Rule {
        QStringList substrings; ///< In lower case.
        std::vector<QRegularExpression> expressions;
    };
    QStringList m_labels;
    std::vector<Rule> m_rules;
};

} // namespace nsx
