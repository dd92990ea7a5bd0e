#pragma once

#include "core/report/report.h"
#include "tests/support/fixtures.h"

namespace nsx::test {

/// Every file of a run's report, one after another, with a fixed date and without the run's name.
inline QByteArray reportBytes(const RunPtr& run, const WindowChoice& window = {}) {
    qputenv("SOURCE_DATE_EPOCH", "0");
    QByteArray all;
    for (const OutputFile& file : renderReport(*explain(run, window), nullptr, {.hasHtml = true}))
        all += file.bytes.value_or(QByteArray());
    return all.replace(run->paths.front().toUtf8(), "").replace(run->title.toUtf8(), "");
}

} // namespace nsx::test
