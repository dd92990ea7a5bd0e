#pragma once

#include <QtEndian>

#include <cstdint>

namespace nsx {

/// Eight letters of a number, looked at in one go. Each has a byte, and the first has the lowest.
struct EightLetters {
    static constexpr uint64_t kEach = 0x0101'0101'0101'0101;

    explicit EightLetters(const char* text) : values(qFromLittleEndian<quint64>(text) ^ '0' * kEach) {}

    /// Zero where all are digits. Otherwise its lowest bit lies in the byte of the first that is none.
    uint64_t nonDigits() const { return (values | (values + 0x76 * kEach)) & 0x80 * kEach; }

    uint64_t values; ///< From 0 to 9 for a digit.
};

} // namespace nsx
