#pragma once

#include "core/trace/name_pool.h"

namespace nsx {

/// Into a FamilyPool.
using FamilyId = Id<struct FamilyTag>;
/// The empty family, which stands for "in no range".
constexpr FamilyId kNoFamily;

/// The families of a trace's ranges. Their ids have a type of their own, so that none is looked up among its names.
class FamilyPool {
public:
    FamilyId intern(std::string_view text) { return idOf(m_names.intern(text)); }
    std::optional<FamilyId> find(std::string_view text) const {
        const std::optional<NameId> name = m_names.find(text);
        return name ? std::optional(idOf(*name)) : std::nullopt;
    }
    size_t size() const { return m_names.size(); }
    QString text(FamilyId family) const { return m_names.text(NameId(uint32_t(family))); }

private:
    static FamilyId idOf(uint32_t name) { return FamilyId(name); }

    NamePool m_names;
};

} // namespace nsx
