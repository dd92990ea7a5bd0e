// The input is read as a trace of PyTorch's profiler: in blocks so small that it is cut often, and now and then to a
// report.

#include "core/base/parallel.h"
#include "core/import/pytorch/pytorch_source.h"
#include "core/import/pytorch/trace_reader.h"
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
        TraceBuilder builder(pytorchSource());
        TraceReader reader(file.fileName(), 0, kAllTime, builder);
        const auto take = [&](const EventBlock& block) { reader.add(block); };
        builder.add(reader.finish(streamEvents(file.fileName(), progress, take, 1 + size % 700)));
        std::move(builder).finish();
        // The rest costs a hundred times as much.
        if (qHashBits(data, size) % 128 == 0) {
            const RunPtr run = openRun({file.fileName()}, {}, progress);
            renderReport(*explain(run, {}), nullptr, {});
            buildTimeline(run, progress);
        }
    } catch (const Error&) {
        // A refusal is a sound answer.
    }
    return 0;
}
