#include "core/analysis/names/categories.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace nsx {
namespace {

Part categoryNamed(const QString& label, const QString& path) {
    QStringList known;
    for (const Part part : kParts) {
        if (part > Part::Other && part != Part::CommTransfer)
            continue;
        if (label.trimmed().compare(QLatin1String(categoryKey(part)), Qt::CaseInsensitive) == 0)
            return part;
        known << categoryKey(part);
    }
    throw Error(path, Message::tr("%1 is not a kernel category.").with(named(label)),
                Message::tr("Use one of: %1.").with(known.join(", ")));
}

} // namespace

CategoryRules::CategoryRules(const QString& userFile) : m_users(userFile.isEmpty() ? RuleSet() : load(userFile)) {}

CategoryRules::RuleSet CategoryRules::load(const QString& path) {
    RuleSet set = {PatternMap::load(path)};
    for (const QString& label : set.patterns.labels())
        set.categories.push_back(categoryNamed(label, path));
    return set;
}

Part CategoryRules::categoryOf(const QString& demangledName) const {
    static const RuleSet builtIn = load(":/kernel_categories.json");
    for (const RuleSet* set : {&m_users, &builtIn}) {
        if (const auto found = set->patterns.match(demangledName))
            return set->categories[size_t(*found)];
    }
    return Part::Other;
}

} // namespace nsx
