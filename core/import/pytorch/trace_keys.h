#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// What a trace of PyTorch's profiler says beside its events. The names of the host, the user and the file are not
/// read.
struct TraceKeys {
    /// `text` is that before the events, or both that and what follows them. It need not be valid as a whole.
    explicit TraceKeys(std::string_view text);

    std::optional<Nanos> baseTime; ///< The nanoseconds since 1970 that a time of 0 stands for.
    std::optional<int> rank;
    int worldSize = 0;
    std::map<int, QString> gpuNames;
    QString platform;     ///< "CUDA 13.0", "ROCm 7.2", or empty.
    QStringList settings; ///< The arguments of `profile` that were on.

    /// Where ROCm's number for a device is not listed, the name that all share.
    QString gpuName(int device) const;
};

} // namespace nsx
