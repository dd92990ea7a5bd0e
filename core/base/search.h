#pragma once

#include <algorithm>
#include <cstddef>

namespace nsx {

/// The first index in [first, last) for which `isBefore` is false; it must be true for a prefix only. O(log n).
template <typename Predicate>
size_t bisect(size_t first, size_t last, const Predicate& isBefore) {
    while (first < last) {
        const size_t middle = first + (last - first) / 2;
        if (isBefore(middle))
            first = middle + 1;
        else
            last = middle;
    }
    return first;
}

/// The same in O(log distance), for an answer near `first`.
template <typename Predicate>
size_t gallop(size_t first, size_t last, const Predicate& isBefore) {
    size_t stride = 1;
    while (first + stride <= last && isBefore(first + stride - 1)) {
        first += stride;
        stride *= 2;
    }
    return bisect(first, std::min(last, first + stride - 1), isBefore);
}

} // namespace nsx
