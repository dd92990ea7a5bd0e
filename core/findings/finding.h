#pragma once

#include "core/analysis/event_filter.h"

namespace nsx {

enum class Severity { Low, Medium, High };
inline const char* severityKey(Severity severity) {
    return severity == Severity::High ? "high" : severity == Severity::Medium ? "medium" : "low";
}

/// One reason why the run is as slow as it is. All text is prose.
struct Finding {
    const char* kind = "";
    QString subject; ///< A bare family, category or operation; empty where there is none.
    std::optional<Index> rank;
    QString title;
    QString headline; ///< The verdict's sentence, where this comes first.
    QString outlook;  ///< The best case after the fix.
    QStringList evidence;
    QStringList advice;

    /// The mean rank's time that a fix would save at best. No instant counts in two findings.
    std::optional<double> recoverable;
    double percent = 0; ///< That, of the analysis window.
    /// A typical span, and the events to light in it.
    EventFilter events;

    Severity severity() const {
        return !recoverable ? Severity::Low : percent >= 20 ? Severity::High : Severity::Medium;
    }
};

} // namespace nsx
