#pragma once

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace nsx {

/// A growing array of plain values. Unlike std::vector it grows by realloc, which remaps a large block instead of
/// copying it, so a column of unknown length never exists twice. Capacity that is not written costs no memory, but
/// `ulimit -v` counts it, so a large column grows in small steps.
template <typename T>
class Column {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Column() = default;
    Column(const Column&) = delete;
    Column& operator=(const Column&) = delete;
    Column(Column&& other) noexcept { swap(other); }
    Column& operator=(Column&& other) noexcept {
        Column(std::move(other)).swap(*this);
        return *this;
    }
    ~Column() { std::free(m_data); }

    size_t size() const { return m_size; }
    bool empty() const { return m_size == 0; }
    T* begin() { return m_data; }
    T* end() { return m_data + m_size; }
    const T* begin() const { return m_data; }
    const T* end() const { return m_data + m_size; }
    T& operator[](size_t i) {
        assert(i < m_size);
        return m_data[i];
    }
    const T& operator[](size_t i) const {
        assert(i < m_size);
        return m_data[i];
    }
    T& back() { return (*this)[m_size - 1]; }
    const T& back() const { return (*this)[m_size - 1]; }

    void append(T value) {
        if (m_size == m_capacity) [[unlikely]]
            reserve(nextCapacity());
        m_data[m_size++] = value;
    }
    /// New elements are not initialised.
    void resize(size_t size) {
        if (size > m_capacity)
            reserve(std::max(size, nextCapacity()));
        m_size = size;
    }
    void reserve(size_t capacity) {
        if (capacity <= m_capacity)
            return;
        void* grown = std::realloc(m_data, capacity * sizeof(T));
        if (!grown)
            throw std::bad_alloc();
        m_data = static_cast<T*>(grown);
        m_capacity = capacity;
    }

private:
    size_t nextCapacity() const {
        constexpr size_t kLargeBytes = size_t(1) << 20;
        return m_capacity + std::max<size_t>(16, m_capacity * sizeof(T) < kLargeBytes ? m_capacity : m_capacity / 8);
    }
    void swap(Column& other) noexcept {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    T* m_data = nullptr;
    size_t m_size = 0;
    size_t m_capacity = 0;
};

} // namespace nsx
