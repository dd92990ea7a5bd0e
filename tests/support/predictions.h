#pragma once

#include "core/analysis/replay/replay.h"
#include "core/findings/explanation.h"
#include "tests/support/export_builder.h"

#include <QTest>

namespace nsx::test {

inline Prediction predictionOf(const Analysis& analysis, const QString& edits) {
    return predict(analysis, parseEdits(edits));
}

/// -1 where there is a refusal.
inline double microsAfter(const Analysis& analysis, const QString& edits) {
    return predictionOf(analysis, edits).step.value_or(-kMicrosecond) / kMicrosecond;
}

inline double microsOnPath(const Analysis& analysis, Part part) {
    double time = 0;
    for (const CriticalPath::Entry& entry : analysis.replay->path.entries)
        time += entry.part == part ? entry.time : 0;
    return time / kMicrosecond;
}

} // namespace nsx::test

#define QVERIFY_NEAR(actual, expected, tolerance)                                                                      \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1, not %2").arg(double(actual)).arg(double(expected))))
