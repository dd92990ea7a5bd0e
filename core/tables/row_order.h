#pragma once

#include "core/base/progress.h"
#include "core/tables/table.h"

namespace nsx {

/// How the user has sorted and filtered a table.
struct Arrangement {
    std::optional<size_t> column;
    bool isDescending = false;
    QString filter; ///< Keeps the rows that show this text, in any case, and their parents.

    bool operator==(const Arrangement&) const = default;
};

/// The rows of a table that show, in their order.
struct RowOrder {
    static constexpr int kLeftOut = -1;

    std::vector<std::vector<size_t>> children = {{}}; ///< By row, and last the top level.
    std::vector<int> placeInParent;                   ///< By row.
};

/// O(n log n), with each cell's text made once. May throw Cancelled.
RowOrder arrange(const Table& table, const Arrangement& arrangement, const Progress& progress);

/// As `displayText`, with our own titles in the window's language.
QString windowText(const Cell& cell, Unit unit);

} // namespace nsx
