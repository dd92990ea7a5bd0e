#pragma once

#include <QHash>

#include <array>
#include <cstdint>
#include <vector>

namespace nsx {

/// One `Value` a key, kept in order of first use so that results never depend on hashing. A small cache answers the
/// usual case, a few hot keys asked for millions of times, without a hash lookup.
template <typename Value>
class Groups {
public:
    struct Entry {
        uint64_t key;
        Value value;
    };

    /// The reference lasts until the next new key.
    Q_ALWAYS_INLINE Value& operator[](uint64_t key) {
        uint32_t& cached = m_cache[(key * 0x9e3779b97f4a7c15U) >> 56];
        if (m_entries.empty() || m_entries[cached].key != key) [[unlikely]]
            cached = slotOf(key);
        return m_entries[cached].value;
    }
    const Value* find(uint64_t key) const {
        const auto slot = m_slots.constFind(key);
        return slot == m_slots.cend() ? nullptr : &m_entries[*slot].value;
    }

    size_t size() const { return m_entries.size(); }
    bool empty() const { return m_entries.empty(); }
    auto begin() { return m_entries.begin(); }
    auto end() { return m_entries.end(); }
    auto begin() const { return m_entries.begin(); }
    auto end() const { return m_entries.end(); }

    /// The `limit` entries with the largest `measure(value)`, largest first; equal ones by key.
    template <typename Measure>
    std::vector<const Entry*> largest(const Measure& measure, size_t limit = SIZE_MAX) const {
        std::vector<const Entry*> order;
        order.reserve(size());
        for (const Entry& entry : m_entries)
            order.push_back(&entry);
        limit = std::min(limit, order.size());
        std::partial_sort(order.begin(), order.begin() + ptrdiff_t(limit), order.end(), [&](auto* a, auto* b) {
            return measure(a->value) != measure(b->value) ? measure(a->value) > measure(b->value) : a->key < b->key;
        });
        order.resize(limit);
        return order;
    }
    std::vector<const Entry*> largest() const {
        return largest([](const Value& value) { return value; });
    }

private:
    Q_NEVER_INLINE uint32_t slotOf(uint64_t key) {
        const auto slot = m_slots.constFind(key);
        if (slot != m_slots.cend())
            return *slot;
        m_entries.push_back({key, Value()});
        return *m_slots.insert(key, uint32_t(m_entries.size() - 1));
    }

    std::vector<Entry> m_entries;
    QHash<quint64, uint32_t> m_slots;
    std::array<uint32_t, 256> m_cache{};
};

constexpr uint64_t pairKey(uint32_t high, uint32_t low) {
    return uint64_t(high) << 32 | low;
}
constexpr uint32_t highOf(uint64_t key) {
    return uint32_t(key >> 32);
}
constexpr uint32_t lowOf(uint64_t key) {
    return uint32_t(key);
}

} // namespace nsx
