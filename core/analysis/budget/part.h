#pragma once

#include "core/trace/span.h"

#include <QString>

#include <array>
#include <optional>

namespace nsx {

/// What an instant of a rank's time goes to. An operation's category is a Part too; a collective's is CommTransfer.
enum class Part : uint8_t {
    // Compute, by category
    Gemm,
    Attention,
    Norm,
    Activation,
    Rope,
    KvCache,
    Moe,
    Quantization,
    Sampling,
    Convolution,
    Optimizer,
    Elementwise,
    Other,
    Graph,

    CommWait,
    CommTransfer,
    Copy,

    // Idle, by cause
    Queued,
    Sync,
    Alloc,
    CopyCall,
    Load,
    Launch,
    Host,
    Profiler,
    Unknown,
};
constexpr size_t kPartCount = size_t(Part::Unknown) + 1;
/// All of an enumeration that counts from 0.
template <typename Enum, size_t count>
constexpr std::array<Enum, count> allOf() {
    std::array<Enum, count> all{};
    for (size_t i = 0; i < count; ++i)
        all[i] = Enum(i);
    return all;
}

constexpr auto kParts = allOf<Part, kPartCount>();

constexpr bool isCompute(Part part) {
    return part <= Part::Graph;
}
constexpr bool isComm(Part part) {
    return part == Part::CommWait || part == Part::CommTransfer;
}
template <Part kWanted>
constexpr bool isOnly(Part part) {
    return part == kWanted;
}
constexpr bool isIdle(Part part) {
    return part >= Part::Queued;
}

/// As in JSON and CSV: "kv_cache", "comm_wait".
const char* partKey(Part part);
/// The same, but "comm" for a kernel that communicates.
const char* categoryKey(Part category);
/// For people: "KV cache", "Idle: host". The window translates it.
const char* partTitle(Part part);
/// The same, but "Communication" for a kernel that communicates.
const char* categoryTitle(Part category);
/// The same on a critical path, where the host's parts are work and not idle time: "Launching".
const char* pathTitle(Part part);
/// Inside a sentence: "GEMM", "attention".
QString categoryNoun(Part category);

/// Time by part. Whatever span it stands for, the parts sum to exactly its length.
struct Budget {
    std::array<Nanos, kPartCount> parts{};

    Nanos& operator[](Part part) { return parts[size_t(part)]; }
    Nanos operator[](Part part) const { return parts[size_t(part)]; }
    Budget& operator+=(const Budget& other);
    Budget& operator-=(const Budget& other);
    bool operator==(const Budget&) const = default;

    Nanos sum(bool (*isIncluded)(Part)) const;
    Nanos compute() const { return sum(isCompute); }
    Nanos comm() const { return sum(isComm); }
    Nanos idle() const { return sum(isIdle); }
    Nanos total() const;
    /// The included parts that have any time, largest first.
    std::vector<Part> largest(bool (*isIncluded)(Part)) const;
};

/// The few bands in which a bar shows a budget.
enum class Band : uint8_t { Compute, Transfer, Waiting, Copy, IdleHost, IdleLaunch, IdleOther };
constexpr size_t kBandCount = size_t(Band::IdleOther) + 1;
using Bands = std::array<double, kBandCount>;
Band bandOf(Part part);
const char* bandTitle(Band band);
/// Each band's time, multiplied by `scale`.
Bands bandsOf(const Budget& budget, double scale = 1);

} // namespace nsx
