#pragma once

#include <algorithm>
#include <cstddef>

namespace nsx {

/// A stable sort that costs one pass where the items are in order, as a trace's mostly are.
template <typename Items, typename Precedes>
void ensureSorted(Items& items, const Precedes& precedes) {
    if (!std::is_sorted(items.begin(), items.end(), precedes))
        std::stable_sort(items.begin(), items.end(), precedes);
}

/// How many of `items` come before the first for which `isBefore` is false. It must be true for a prefix only.
template <typename Items, typename Predicate>
size_t countBefore(const Items& items, const Predicate& isBefore) {
    return size_t(std::partition_point(items.begin(), items.end(), isBefore) - items.begin());
}

/// The same in O(log distance), where the answer is known to be `first` or more, and is likely near it.
template <typename Items, typename Predicate>
size_t gallop(const Items& items, size_t first, const Predicate& isBefore) {
    size_t stride = 1;
    while (first + stride <= items.size() && isBefore(items[first + stride - 1])) {
        first += stride;
        stride *= 2;
    }
    const auto begin = items.begin();
    const size_t last = std::min(items.size(), first + stride - 1);
    return size_t(std::partition_point(begin + ptrdiff_t(first), begin + ptrdiff_t(last), isBefore) - begin);
}

} // namespace nsx
