#pragma once

#include "core/base/containers/column.h"
#include "core/base/text.h"
#include "core/trace/ids.h"

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace nsx {

/// The empty name, which every pool holds.
constexpr NameId kNoName;
/// Parts an operator's name from its inputs' sizes, as PyTorch does in its NVTX ranges.
constexpr const char* kBeforeSizes = ", sizes = ";

/// Each distinct string once, as UTF-8 in one block: about 24 bytes a name beside its text.
class NamePool {
public:
    NamePool();

    NameId intern(std::string_view text);
    std::optional<NameId> find(std::string_view text) const;
    size_t size() const { return m_offsets.size() - 1; }

    /// Valid until the next new name.
    std::string_view operator[](NameId id) const {
        return {m_text.begin() + m_offsets[id], m_offsets[id + 1] - m_offsets[id]};
    }
    QString text(NameId id) const { return toQString((*this)[id]); }

private:
    struct Slot {
        uint32_t hash = 0;
        NameId id = kNoName;
    };
    size_t slotOf(std::string_view text, uint32_t hash) const;
    void grow();

    Column<char> m_text;
    Column<size_t> m_offsets;
    std::vector<Slot> m_slots;
};

} // namespace nsx
