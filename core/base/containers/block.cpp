#include "core/base/containers/block.h"

#include "core/base/platform.h"

#include <algorithm>
#include <new>

namespace nsx {
namespace {

constexpr size_t kLeastStep = 64;
constexpr size_t kLargeBytes = size_t(1) << 20;
/// The system hands over this much at a time, which costs half as much as a fault for each page.
constexpr size_t kPrefaultStep = size_t(64) << 10;

} // namespace

void Block::grow(size_t size) {
    if (size <= m_size)
        return;
    if (size > m_reserved)
        reserve(std::max(size, m_reserved + std::max(kLeastStep, m_reserved / (m_reserved < kLargeBytes ? 1 : 8))));
    const size_t grown = std::min(m_reserved, std::max(size, m_size + kPrefaultStep));
    if (grown - m_size >= kPrefaultStep)
        platform::prefault(m_data + m_size, grown - m_size);
    m_size = grown;
}

void Block::reserve(size_t size) {
    if (size <= m_reserved)
        return;
    void* moved = std::realloc(m_data, size);
    if (!moved)
        throw std::bad_alloc();
    m_data = static_cast<uint8_t*>(moved);
    m_reserved = size;
}

} // namespace nsx
