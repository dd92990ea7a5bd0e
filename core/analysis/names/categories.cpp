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

CategoryRules::CategoryRules(const QString& userFile) {
    if (!userFile.isEmpty())
        add(userFile);
    add(":/kernel_categories.json");
}

void CategoryRules::add(const QString& path) {
    RuleSet set = {PatternMap::load(path)};
    for (const QString& label : set.patterns.labels())
        set.categories.push_back(categoryNamed(label, path));
    m_sets.push_back(std::move(set));
}

Part CategoryRules::categoryOf(const QString& demangledName) const {
    for (const RuleSet& set : m_sets) {
        if (const auto found = set.patterns.match(demangledName))
            return set.categories[size_t(*found)];
    }
    return Part::Other;
}

} // namespace nsx
