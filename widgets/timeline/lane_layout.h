#pragma once

#include "core/timeline/timeline.h"

#include <QMap>
#include <QSet>

namespace nsx {

/// What the user has folded, pinned, hidden and resized, by the keys of groups and lanes.
struct LaneState {
    QSet<QString> foldedGroups;
    QSet<QString> groupsWithHost;
    QSet<QString> groupsWithQuietLanes;
    QSet<QString> unfoldedLanes;
    QSet<QString> hiddenLanes;
    QStringList pinnedLanes;
    QMap<QString, int> heights; ///< Of a lane's first row, in pixels.

    /// As much as stays readable, given the number of ranks. The rank in `focus`, or else the first, is opened with its
    /// host threads.
    static LaneState initial(const Timeline& timeline, std::optional<RankId> focus);
    /// Leaves room for a second timeline: no host threads, and only the first rank open, or both of two.
    void makeRoom(const Timeline& timeline);
    /// Opens whatever hides `track`.
    void expose(const Timeline& timeline, Index track);
    bool operator==(const LaneState&) const = default;
};

inline void toggle(QSet<QString>& keys, const QString& key) {
    if (!keys.remove(key))
        keys << key;
}

/// Where headers and lanes stand, from the top down. Pinned lanes come first, and do not scroll.
class LaneLayout {
public:
    struct Item {
        Index group = 0;
        std::optional<Index> lane; ///< Nothing for the group's header.
        int top = 0;
        int height = 0;
        int levels = 1;
        bool isPinned = false;
        std::vector<Index> tracks; ///< Those that it shows; a folded group's header has some too.
        int firstRow = 0;
        int otherRows = 0; ///< In a lane that shows load, they hold the rare overlaps and stay low.

        int rowTop(int level) const;
        int rowHeight(int level) const { return level == 0 ? firstRow : otherRows; }
    };

    LaneLayout() = default;
    /// Rows are `rowHeight` high at the least, and grow into `room`. A lane that the user has sized moves no other.
    LaneLayout(const Timeline& timeline, const LaneState& state, int rowHeight, int room);

    const std::vector<Item>& items() const { return m_items; }
    int height() const { return m_height; }
    int pinnedHeight() const { return m_pinnedHeight; }
    /// What it would be with no room to grow into.
    int leastHeight() const { return m_leastHeight; }
    int leastRowHeight() const { return m_rowHeight; }
    /// The entry for LaneState::heights that makes a lane about `by` pixels higher.
    int heightFor(const Timeline& timeline, const Item& item, int by) const;
    const Item* itemAt(int y) const;
    const Item* itemWith(Index track) const;

private:
    void addHeader(const Timeline& timeline, Index group, bool isFolded);
    void addLane(const Timeline& timeline, const LaneState& state, Index index, bool isPinned);

    void grow(const Timeline& timeline, int spare);
    void stack();

    std::vector<Item> m_items;
    int m_rowHeight = 0;
    int m_height = 0;
    int m_leastHeight = 0;
    int m_pinnedHeight = 0;
};

} // namespace nsx
