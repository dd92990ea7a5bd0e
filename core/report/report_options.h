#pragma once

#include <QString>

namespace nsx {

/// The choices that shape a report but no analysis.
struct ReportOptions {
    size_t kernelLimit = 30;
    bool hasKernelPercentiles = true;

    bool operator==(const ReportOptions&) const = default;
};

} // namespace nsx
