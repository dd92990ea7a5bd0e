#pragma once

#include "core/analysis/names/pattern_map.h"

namespace nsx {

/// A table of single events or raw names keeps this many of its largest rows.
constexpr size_t kMostRows = 1000;

/// The choices that shape a report but no analysis.
struct ReportOptions {
    size_t kernelLimit = 30;
    bool hasKernelPercentiles = true;
    bool hasNvtxKernelMap = true;
    bool hasHtml = false;
    QStringList whatIfs; ///< Scenarios, each a text that `parseEdits` takes.
    QString phaseMapFile;
    std::optional<PatternMap> phaseMap;

    /// Throws an Error where the file cannot be used. An empty path drops the map.
    void loadPhaseMap(const QString& path) {
        phaseMap = path.isEmpty() ? std::nullopt : std::optional(PatternMap::load(path));
        phaseMapFile = path;
    }
};

} // namespace nsx
