#pragma once

#include "core/analysis/budget/part.h"
#include "core/analysis/names/pattern_map.h"

namespace nsx {

/// Gives each kernel name its category: by the user's rules first, then by resources/kernel_categories.json.
class CategoryRules {
public:
    /// `userFile` may be empty. Throws an Error where it cannot be used.
    explicit CategoryRules(const QString& userFile = {});

    Part categoryOf(const QString& demangledName) const;

private:
    struct RuleSet {
        PatternMap patterns;
        std::vector<Part> categories;
    };
    static RuleSet load(const QString& path);

    RuleSet m_users;
};

} // namespace nsx
