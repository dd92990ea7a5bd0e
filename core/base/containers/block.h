#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <utility>

namespace nsx {

/// Bytes that only grow. They grow by realloc, which remaps a large block instead of copying it, so a column of unknown
/// length never exists twice. Room that is only reserved costs no memory, but `ulimit -v` counts it, so a large block
/// grows in small steps.
class Block {
public:
    Block() = default;
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    Block(Block&& other) noexcept { swap(other); }
    Block& operator=(Block&& other) noexcept {
        Block(std::move(other)).swap(*this);
        return *this;
    }
    ~Block() { std::free(m_data); }

    uint8_t* data() const { return m_data; }
    /// How many bytes may be used.
    size_t size() const { return m_size; }
    /// To `size` or a little more. New bytes are not initialised, and the old ones may move.
    void grow(size_t size);
    /// So that growing to `size` moves nothing.
    void reserve(size_t size);

private:
    void swap(Block& other) noexcept {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_reserved, other.m_reserved);
    }

    uint8_t* m_data = nullptr;
    size_t m_size = 0;
    size_t m_reserved = 0;
};

} // namespace nsx
