#pragma once

#include <QtGlobal>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace nsx {

/// The `limit` heaviest of a stream of items. Of equal ones it keeps the first by `breakTie`, or without that the
/// earlier. Turning one away costs a comparison.
template <typename Item>
class Largest {
public:
    using Precedes = std::function<bool(const Item&, const Item&)>;
    explicit Largest(size_t limit = 0, Precedes breakTie = {}) : m_limit(limit), m_breakTie(std::move(breakTie)) {}

    void offer(int64_t weight, const Item& item) {
        ++m_offered;
        if (weight > m_threshold || (weight == m_threshold && m_breakTie)) [[unlikely]]
            consider(weight, item);
    }
    /// As if the other's items were offered now.
    void add(Largest other) {
        const size_t offered = m_offered + other.m_offered;
        other.trim();
        for (const Entry& entry : other.m_entries)
            offer(entry.weight, entry.item);
        m_offered = offered;
    }
    size_t offered() const { return m_offered; }

    /// Heaviest first.
    std::vector<Item> take() {
        trim();
        std::vector<Item> items;
        items.reserve(m_entries.size());
        for (const Entry& entry : m_entries)
            items.push_back(entry.item);
        return items;
    }

private:
    struct Entry {
        int64_t weight;
        Item item;
    };
    Q_NEVER_INLINE void consider(int64_t weight, Item item) {
        if (weight == m_threshold && !(m_limit > 0 && winsTie(item, m_entries[m_limit - 1].item)))
            return;
        m_entries.push_back({weight, std::move(item)});
        if (m_entries.size() > 2 * m_limit)
            trim();
    }
    bool winsTie(const Item& a, const Item& b) const { return m_breakTie && m_breakTie(a, b); }
    void trim() {
        std::stable_sort(m_entries.begin(), m_entries.end(), [this](const Entry& a, const Entry& b) {
            return a.weight != b.weight ? a.weight > b.weight : winsTie(a.item, b.item);
        });
        if (m_entries.size() > m_limit) {
            m_threshold = m_entries[m_limit > 0 ? m_limit - 1 : 0].weight;
            m_entries.erase(m_entries.begin() + std::ptrdiff_t(m_limit), m_entries.end());
        }
    }

    size_t m_limit;
    Precedes m_breakTie;
    size_t m_offered = 0;
    int64_t m_threshold = INT64_MIN;
    std::vector<Entry> m_entries;
};

} // namespace nsx
