#include "core/analysis/budget/part.h"

#include <numeric>

namespace nsx {
namespace {

struct PartNames {
    const char* key;
    const char* title;
};

constexpr std::array<PartNames, kPartCount> kNames = {{
    {"gemm", QT_TR_NOOP("GEMM")},
    {"attention", QT_TR_NOOP("Attention")},
    {"norm", QT_TR_NOOP("Norm")},
    {"activation", QT_TR_NOOP("Activation")},
    {"rope", QT_TR_NOOP("RoPE")},
    {"kv_cache", QT_TR_NOOP("KV cache")},
    {"moe", QT_TR_NOOP("MoE")},
    {"quantization", QT_TR_NOOP("Quantization")},
    {"sampling", QT_TR_NOOP("Sampling")},
    {"convolution", QT_TR_NOOP("Convolution")},
    {"optimizer", QT_TR_NOOP("Optimizer")},
    {"elementwise", QT_TR_NOOP("Elementwise")},
    {"other", QT_TR_NOOP("Other kernels")},
    {"graph", QT_TR_NOOP("Whole graphs")},
    {"comm_wait", QT_TR_NOOP("Communication: waiting")},
    {"comm_transfer", QT_TR_NOOP("Communication: transfer")},
    {"copy", QT_TR_NOOP("Copies")},
    {"queued", QT_TR_NOOP("Idle: queued")},
    {"sync", QT_TR_NOOP("Idle: synchronizing")},
    {"alloc", QT_TR_NOOP("Idle: allocating")},
    {"copy_call", QT_TR_NOOP("Idle: in a copy call")},
    {"load", QT_TR_NOOP("Idle: loading code")},
    {"launch", QT_TR_NOOP("Idle: launching")},
    {"host", QT_TR_NOOP("Idle: host work")},
    {"profiler", QT_TR_NOOP("Idle: the profiler")},
    {"unknown", QT_TR_NOOP("Idle: cause unknown")},
}};

} // namespace

const char* partKey(Part part) {
    return kNames[size_t(part)].key;
}

const char* categoryKey(Part category) {
    return isComm(category) ? "comm" : partKey(category);
}

const char* partTitle(Part part) {
    return kNames[size_t(part)].title;
}

const char* categoryTitle(Part category) {
    return isComm(category) ? QT_TR_NOOP("Communication") : partTitle(category);
}

const char* pathTitle(Part part) {
    switch (part) {
    case Part::Queued: return QT_TR_NOOP("Gaps between kernels");
    case Part::Sync: return QT_TR_NOOP("Waking from a wait");
    case Part::Alloc: return QT_TR_NOOP("Allocating");
    case Part::CopyCall: return QT_TR_NOOP("Copy calls");
    case Part::Load: return QT_TR_NOOP("Loading code");
    case Part::Launch: return QT_TR_NOOP("Launching");
    case Part::Host: return QT_TR_NOOP("Host work");
    case Part::Profiler: return QT_TR_NOOP("The profiler");
    case Part::Unknown: return QT_TR_NOOP("Not known");
    default: return partTitle(part);
    }
}

QString categoryNoun(Part category) {
    const QString title = categoryTitle(category);
    const bool isAbbreviation = title.mid(1) != title.mid(1).toLower();
    return isAbbreviation ? title : title.toLower();
}

Budget& Budget::operator+=(const Budget& other) {
    for (size_t i = 0; i < kPartCount; ++i)
        parts[i] += other.parts[i];
    return *this;
}

Budget& Budget::operator-=(const Budget& other) {
    for (size_t i = 0; i < kPartCount; ++i)
        parts[i] -= other.parts[i];
    return *this;
}

Nanos Budget::sum(bool (*isIncluded)(Part)) const {
    Nanos time = 0;
    for (const Part part : kParts)
        time += isIncluded(part) ? (*this)[part] : 0;
    return time;
}

Nanos Budget::total() const {
    return std::accumulate(parts.begin(), parts.end(), Nanos(0));
}

std::vector<Part> Budget::largest(bool (*isIncluded)(Part)) const {
    std::vector<Part> order;
    std::copy_if(kParts.begin(), kParts.end(), std::back_inserter(order),
                 [&](Part part) { return isIncluded(part) && (*this)[part] > 0; });
    std::stable_sort(order.begin(), order.end(), [this](Part a, Part b) { return (*this)[a] > (*this)[b]; });
    return order;
}

Band bandOf(Part part) {
    switch (part) {
    case Part::CommTransfer: return Band::Transfer;
    case Part::CommWait: return Band::Waiting;
    case Part::Copy: return Band::Copy;
    case Part::Host: return Band::IdleHost;
    case Part::Launch:
    case Part::Queued: return Band::IdleLaunch;
    default: return isCompute(part) ? Band::Compute : Band::IdleOther;
    }
}

const char* bandTitle(Band band) {
    constexpr std::array<const char*, kBandCount> titles = {
        QT_TR_NOOP("compute"),    QT_TR_NOOP("transfer"),     QT_TR_NOOP("waiting"),    QT_TR_NOOP("copies"),
        QT_TR_NOOP("idle: host"), QT_TR_NOOP("idle: launch"), QT_TR_NOOP("idle: other")};
    return titles[size_t(band)];
}

Bands bandsOf(const Budget& budget, double scale) {
    Bands bands{};
    for (const Part part : kParts)
        bands[size_t(bandOf(part))] += double(budget[part]) * scale;
    return bands;
}

} // namespace nsx
