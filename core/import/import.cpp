#include "core/import/import.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/import/export_reader.h"
#include "core/import/target_reader.h"

#include <QFileInfo>

namespace nsx {
namespace {

void orderRanks(Trace& trace) {
    const auto precedes = [&](const Rank& a, const Rank& b) {
        return std::tuple(trace.processes[a.process].file, a.gpu.id, a.process, a.deviceId) <
               std::tuple(trace.processes[b.process].file, b.gpu.id, b.process, b.deviceId);
    };
    const auto firstOther = trace.devices.begin() + trace.rankCount;
    std::sort(trace.devices.begin(), firstOther, precedes);
    std::sort(firstOther, trace.devices.end(), precedes);
    for (size_t i = 0; i < trace.devices.size(); ++i)
        trace.devices[i].number = int(i);
}

void findNameUses(Trace& trace) {
    trace.nameUses.resize(trace.names.size());
    const auto mark = [&](const Events& events, NameUse use) {
        for (const NameId name : events.name) {
            if (!(trace.nameUses[name] & use))
                trace.nameUses[name] |= use;
        }
    };
    for (const Rank& rank : trace.devices)
        mark(rank.ops, UsedByOperation);
    for (const Thread& thread : trace.threads) {
        mark(thread.calls, UsedByCall);
        mark(thread.osCalls, UsedByCall);
        for (const Events* events : {static_cast<const Events*>(&thread.ranges), &thread.openRanges, &thread.marks})
            mark(*events, UsedByRange);
    }
}

void closeOpenRanges(Trace& trace) {
    int64_t count = 0;
    for (Thread& thread : trace.threads) {
        std::fill(thread.openRanges.end.begin(), thread.openRanges.end.end(), trace.extent.end);
        count += thread.openRanges.size();
    }
    if (count > 0) {
        trace.warnings << fill(
            "%1 had no end when the capture stopped. The timeline shows them; no figure counts them.",
            counted(count, "NVTX range"));
    }
}

} // namespace

Trace importTrace(const QStringList& paths, Progress& progress) {
    Trace trace;
    const ExportFile file(paths.front(), progress);
    progress.begin(Progress::Stage::Reading, QFileInfo(file.databasePath()).size());
    trace.origin = findOrigin(file);
    readExport(file, trace.origin, trace);

    orderRanks(trace);
    parallelRun({[&] { findNameUses(trace); }, [&] { measureExtents(trace); }});
    closeOpenRanges(trace);
    return trace;
}

} // namespace nsx
