#pragma once

#include "core/base/containers/block.h"
#include "core/base/containers/slot.h"

#include <QtEndian>

#include <algorithm>
#include <cassert>
#include <iterator>

namespace nsx {

/// Signed integers, each in as few bytes as the widest of them needs. Reading one is a load and a shift. One that does
/// not fit widens all, which costs a pass and can happen seven times.
class PackedIntegers {
public:
    PackedIntegers() = default;
    PackedIntegers(PackedIntegers&& other) noexcept { *this = std::move(other); }
    PackedIntegers& operator=(PackedIntegers&& other) noexcept;

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    /// Copies the values from `first` until `last` to `to`, where they may overlap.
    void copy(size_t first, size_t last, size_t to);
    void truncate(size_t size) { m_size = std::min(m_size, size); }
    /// Where a value's bytes begin. Within one column, equal values have equal bytes.
    const void* address(size_t i) const { return bytesOf(i); }

protected:
    /// The value ends the word that is loaded, so that the shift also extends its sign.
    int64_t load(size_t i) const {
        assert(i < m_size);
        return qFromLittleEndian<qint64>(m_firstWord + i * m_width) >> m_spareBits;
    }
    Q_ALWAYS_INLINE Slot<qint64> push(int64_t value) {
        if (m_size == m_capacity || !fits(value)) [[unlikely]]
            makeRoom(value, m_size + 1);
        return {bytesOf(m_size++), qToLittleEndian<qint64>(value)};
    }
    void store(size_t i, int64_t value);

private:
    /// So many bytes lie before the first value and after the last, as each is read and appended as a whole word.
    static constexpr size_t kMargin = sizeof(int64_t);

    uint8_t* bytesOf(size_t i) const { return m_block.data() + kMargin + i * m_width; }
    bool fits(int64_t value) const { return (value << m_spareBits) >> m_spareBits == value; }
    void makeRoom(int64_t value, size_t count);

    const uint8_t* m_firstWord = nullptr;
    uint32_t m_width = 1;
    uint32_t m_spareBits = 56;
    size_t m_size = 0;
    size_t m_capacity = 0;
    Block m_block;
};

/// A column of times or ids that takes only the bytes that they need: five for a time within nine minutes, and one for
/// one of a hundred names.
template <typename T>
class PackedColumn : public PackedIntegers {
public:
    class Iterator {
    public:
        using iterator_category = std::forward_iterator_tag;
        using value_type = T;
        using difference_type = ptrdiff_t;
        using pointer = void;
        using reference = T;

        Iterator() = default;
        Iterator(const PackedColumn* column, size_t at) : m_column(column), m_at(at) {}
        T operator*() const { return (*m_column)[m_at]; }
        Iterator& operator++() { return ++m_at, *this; }
        Iterator operator++(int) { return {m_column, m_at++}; }
        bool operator==(const Iterator& other) const { return m_at == other.m_at; }

    private:
        const PackedColumn* m_column = nullptr;
        size_t m_at = 0;
    };

    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }
    T operator[](size_t i) const { return T(load(i)); }
    T back() const { return (*this)[size() - 1]; }

    Q_ALWAYS_INLINE void append(T value) { writeSlots(slotFor(value)); }
    Q_ALWAYS_INLINE Slot<qint64> slotFor(T value) { return push(integerOf(value)); }
    void set(size_t i, T value) { store(i, integerOf(value)); }
    void setBack(T value) { set(size() - 1, value); }

private:
    /// kNone becomes -1, which is short.
    static int64_t integerOf(T value) { return sizeof(T) == sizeof(int32_t) ? int32_t(value) : int64_t(value); }
};

} // namespace nsx
