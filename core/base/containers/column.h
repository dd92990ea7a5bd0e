#pragma once

#include "core/base/containers/block.h"
#include "core/base/containers/slot.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <type_traits>

namespace nsx {

/// A growing array of plain values. Unlike std::vector's, its Block is not copied as it grows.
template <typename T>
class Column {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Column() = default;
    Column(Column&& other) noexcept { *this = std::move(other); }
    Column& operator=(Column&& other) noexcept {
        m_block = std::move(other.m_block);
        m_size = std::exchange(other.m_size, 0);
        return *this;
    }

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    T* begin() { return reinterpret_cast<T*>(m_block.data()); }
    T* end() { return begin() + m_size; }
    const T* begin() const { return reinterpret_cast<const T*>(m_block.data()); }
    const T* end() const { return begin() + m_size; }
    T& operator[](size_t i) {
        assert(i < m_size);
        return begin()[i];
    }
    const T& operator[](size_t i) const {
        assert(i < m_size);
        return begin()[i];
    }
    T& back() { return (*this)[m_size - 1]; }
    const T& back() const { return (*this)[m_size - 1]; }

    void append(T value) { writeSlots(slotFor(value)); }
    Q_ALWAYS_INLINE Slot<T> slotFor(T value) {
        const size_t at = m_size;
        resize(at + 1);
        return {begin() + at, value};
    }
    void set(size_t i, T value) { (*this)[i] = value; }
    /// Copies the values from `first` until `last` to `to`, where they may overlap.
    void copy(size_t first, size_t last, size_t to) {
        if (first < last)
            std::memmove(begin() + to, begin() + first, (last - first) * sizeof(T));
    }
    /// New elements are not initialised.
    void resize(size_t size) {
        if (size * sizeof(T) > m_block.size()) [[unlikely]]
            m_block.grow(size * sizeof(T));
        m_size = size;
    }
    void truncate(size_t size) { m_size = std::min(m_size, size); }
    void reserve(size_t capacity) { m_block.reserve(capacity * sizeof(T)); }

private:
    Block m_block;
    size_t m_size = 0;
};

} // namespace nsx
