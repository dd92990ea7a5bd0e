#pragma once

#include <QtGlobal>

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace nsx {

/// A stable sort that costs one pass where the items are in order, as a trace's mostly are.
template <typename Items, typename Precedes>
void ensureSorted(Items& items, const Precedes& precedes) {
    if (!std::is_sorted(items.begin(), items.end(), precedes))
        std::stable_sort(items.begin(), items.end(), precedes);
}

/// The first position from `first` until `last` for which `isBefore` is false. It must be true for a prefix only.
template <typename Predicate>
size_t firstNot(size_t first, size_t last, const Predicate& isBefore) {
    while (first < last) {
        const size_t middle = first + (last - first) / 2;
        if (isBefore(middle))
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/// How many of `items` come before the first for which `isBefore` is false. It must be true for a prefix only.
template <typename Items, typename Predicate>
size_t countBefore(const Items& items, const Predicate& isBefore) {
    return size_t(std::partition_point(items.begin(), items.end(), isBefore) - items.begin());
}

/// `firstNot` in O(log distance), where the answer is likely near `first`.
template <typename Predicate>
size_t gallop(size_t first, size_t last, const Predicate& isBefore) {
    size_t stride = 1;
    while (first + stride <= last && isBefore(first + stride - 1)) {
        first += stride;
        stride *= 2;
    }
    return firstNot(first, std::min(last, first + stride - 1), isBefore);
}

/// `countBefore` in O(log distance), where the answer is known to be `first` or more, and is likely near it.
template <typename Items, typename Predicate>
requires(!std::is_integral_v<Items>) size_t gallop(const Items& items, size_t first, const Predicate& isBefore) {
    return gallop(first, items.size(), [&](size_t i) { return isBefore(items[i]); });
}

/// `firstNot` from 0 until `count`, where the answer is likely at `last` or just after it, but may be anywhere.
template <typename Predicate>
Q_ALWAYS_INLINE size_t seekFrom(size_t last, size_t count, const Predicate& isBefore) {
    constexpr size_t kLikelyWithin = 8;
    size_t at = last = std::min(last, count);
    if (at > 0 && !isBefore(at - 1))
        return firstNot(0, at, isBefore);
    while (at < std::min(count, last + kLikelyWithin) && isBefore(at))
        ++at;
    return at - last < kLikelyWithin ? at : gallop(at, count, isBefore);
}

} // namespace nsx
