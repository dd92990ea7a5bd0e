#pragma once

#include "core/findings/explanation.h"
#include "tests/support/export_builder.h"

namespace nsx::test {

inline ExplanationPtr explainFixture(const QString& name) {
    return explain(openFixture(name), {});
}

/// "host_bound detokenize", for each finding in order.
inline QStringList findingsOf(const Explanation& explanation) {
    QStringList found;
    for (const Finding& finding : explanation.findings)
        found << (finding.kind + (' ' + finding.subject)).trimmed();
    return found;
}

} // namespace nsx::test
