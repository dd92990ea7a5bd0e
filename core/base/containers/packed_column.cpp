#include "core/base/containers/packed_column.h"

#include <cstring>

namespace nsx {
namespace {

/// Leaves its neighbours alone.
void writeBytes(int64_t value, uint32_t width, uint8_t* to) {
    for (uint32_t byte = 0; byte < width; ++byte)
        to[byte] = uint8_t(value >> (8 * byte));
}

} // namespace

PackedIntegers& PackedIntegers::operator=(PackedIntegers&& other) noexcept {
    m_block = std::move(other.m_block);
    m_firstWord = std::exchange(other.m_firstWord, nullptr);
    m_width = other.m_width;
    m_spareBits = other.m_spareBits;
    m_size = std::exchange(other.m_size, 0);
    m_capacity = std::exchange(other.m_capacity, 0);
    return *this;
}

void PackedIntegers::copy(size_t first, size_t last, size_t to) {
    if (first < last)
        std::memmove(bytesOf(to), bytesOf(first), (last - first) * m_width);
}

void PackedIntegers::store(size_t i, int64_t value) {
    assert(i < m_size);
    if (!fits(value))
        makeRoom(value, m_size);
    writeBytes(value, m_width, bytesOf(i));
}

void PackedIntegers::makeRoom(int64_t value, size_t count) {
    uint32_t width = m_width;
    while ((value << (64 - 8 * width)) >> (64 - 8 * width) != value)
        ++width;
    m_block.grow(2 * kMargin + count * width);
    uint8_t* const first = m_block.data() + kMargin;
    // From the last, as each moves up.
    for (size_t i = width > m_width ? m_size : 0; i-- > 0;) {
        const int64_t old = qFromLittleEndian<qint64>(first + (i + 1) * m_width - kMargin) >> m_spareBits;
        writeBytes(old, width, first + i * width);
    }
    m_width = width;
    m_spareBits = 64 - 8 * width;
    m_firstWord = first + width - kMargin;
    m_capacity = (m_block.size() - 2 * kMargin) / width;
}

} // namespace nsx
