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

/// All that it says beneath its title.
inline QString wordsOf(const Finding& finding) {
    return finding.summary() + ' ' + textsOf(finding.evidence).join(' ') + ' ' + finding.advice.join(' ');
}

inline const Finding& firstOfKind(const Explanation& explanation, std::string_view kind) {
    for (const Finding& finding : explanation.findings) {
        if (finding.kind == kind)
            return finding;
    }
    qFatal("There is no %s.", kind.data());
}

} // namespace nsx::test

#define QVERIFY_SAYS(finding, words) QVERIFY2(wordsOf(finding).contains(words), qPrintable(wordsOf(finding)))
