#include "core/analysis/names/pattern_map.h"

#include "core/base/error.h"
#include "core/base/files/text_file.h"
#include "core/base/json.h"
#include "core/base/text.h"

namespace nsx {

PatternMap PatternMap::load(const QString& path) {
    return parse(readTextFile(path), path);
}

PatternMap PatternMap::parse(const QString& json, const QString& path) {
    PatternMap map;
    const Json rules = parseJsonObject(json, path);
    for (const auto& item : rules.items()) {
        const QString label = QString::fromStdString(item.key());
        Rule rule;
        for (const Json& value : item.value().is_array() ? item.value() : Json::array({item.value()})) {
            const QString pattern = value.is_string() ? value.get<QString>() : QString();
            if (pattern.isEmpty()) {
                throw Error(path, Message::tr("A pattern of %1 is empty, or is not a string.").with(named(label)),
                            Message::tr(R"(Write the rules as {"name": ["substring", "re:regex"]}.)"));
            }
            if (!pattern.startsWith("re:")) {
                rule.substrings << pattern.toLower();
                continue;
            }
            const QRegularExpression& expression = rule.expressions.emplace_back(pattern.mid(3));
            if (!expression.isValid()) {
                throw Error(path,
                            Message::tr("The pattern %1 of %2 is no regular expression: %3.")
                                .with(named(pattern), named(label), expression.errorString()),
                            Message::tr("Correct it, or drop `re:` to match it as plain text."));
            }
        }
        map.m_labels << label;
        map.m_rules.push_back(std::move(rule));
    }
    return map;
}

std::optional<qsizetype> PatternMap::match(const QString& name) const {
    const QString lower = name.toLower();
    const auto found = std::find_if(m_rules.begin(), m_rules.end(), [&](const Rule& rule) {
        return std::any_of(rule.substrings.begin(), rule.substrings.end(),
                           [&](const QString& part) { return lower.contains(part); }) ||
               std::any_of(rule.expressions.begin(), rule.expressions.end(),
                           [&](const QRegularExpression& expression) { return expression.match(name).hasMatch(); });
    });
    return found == m_rules.end() ? std::nullopt : std::optional(found - m_rules.begin());
}

} // namespace nsx
