#include "core/trace/name_pool.h"

#include <QHashFunctions>

namespace nsx {
namespace {

uint32_t hashOf(std::string_view text) {
    return uint32_t(qHashBits(text.data(), text.size(), QHashSeed::globalSeed()));
}

} // namespace

NamePool::NamePool() : m_slots(256) {
    m_offsets.append(0);
    m_offsets.append(0);
}

size_t NamePool::slotOf(std::string_view text, uint32_t hash) const {
    const size_t mask = m_slots.size() - 1;
    size_t at = hash & mask;
    while (m_slots[at].id != kNoName && (m_slots[at].hash != hash || (*this)[m_slots[at].id] != text))
        at = (at + 1) & mask;
    return at;
}

std::optional<NameId> NamePool::find(std::string_view text) const {
    if (text.empty())
        return kNoName;
    const NameId id = m_slots[slotOf(text, hashOf(text))].id;
    return id == kNoName ? std::nullopt : std::optional(id);
}

NameId NamePool::intern(std::string_view text) {
    if (text.empty())
        return kNoName;
    const uint32_t hash = hashOf(text);
    Slot& slot = m_slots[slotOf(text, hash)];
    if (slot.id != kNoName)
        return slot.id;

    const auto id = NameId(size());
    slot = {hash, id};
    const size_t offset = m_text.size();
    m_text.resize(offset + text.size());
    std::copy(text.begin(), text.end(), m_text.begin() + offset);
    m_offsets.append(m_text.size());
    if (3 * size() > 2 * m_slots.size())
        grow();
    return id;
}

void NamePool::grow() {
    const std::vector<Slot> old = std::exchange(m_slots, std::vector<Slot>(2 * m_slots.size()));
    const size_t mask = m_slots.size() - 1;
    for (const Slot slot : old) {
        if (slot.id == kNoName)
            continue;
        size_t at = slot.hash & mask;
        while (m_slots[at].id != kNoName)
            at = (at + 1) & mask;
        m_slots[at] = slot;
    }
}

} // namespace nsx
