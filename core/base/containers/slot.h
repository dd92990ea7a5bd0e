#pragma once

#include <QtGlobal>

#include <cstring>

namespace nsx {

/// A new place at the end of a column, and the value that belongs there.
template <typename T>
struct Slot {
    void* place;
    T value;
};

/// Appends a row to several columns, whose slots are all found before any is written. Where the processor may not read
/// ahead of a write, as in many virtual machines, each column would otherwise wait for the one before.
template <typename... T>
Q_ALWAYS_INLINE void writeSlots(Slot<T>... row) {
    (std::memcpy(row.place, &row.value, sizeof(T)), ...);
}

} // namespace nsx
