// The input is read as a trace of PyTorch's profiler: in blocks so small that it is cut often, and then to a report.

#include "core/base/parallel.h"
#include "core/import/pytorch/event_stream.h"
#include "core/load/load.h"
#include "core/report/report.h"
#include "core/timeline/timeline.h"

#include <QTemporaryFile>

using namespace nsx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    setThreadCount(1);
    QTemporaryFile file;
    if (!file.open() || file.write(reinterpret_cast<const char*>(data), qint64(size)) < 0 || !file.flush())
        std::abort();
    Progress progress;
    try {
        streamEvents(
            file.fileName(), progress, [](const EventBlock&) {}, 1 + size % 700);
        const RunPtr run = openRun({file.fileName()}, {}, progress);
        // These cost far more than reading does.
        if (size % 16 == 0) {
            renderReport(*explain(run, {}), nullptr, {});
            buildTimeline(run, progress);
        }
    } catch (const Error&) {
        // A refusal is a sound answer.
    }
    return 0;
}
