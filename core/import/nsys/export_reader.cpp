#include "core/import/nsys/export_reader.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/import/nsys/file_probe.h"
#include "core/import/nsys/metrics_reader.h"
#include "core/import/nsys/nvtx_reader.h"
#include "core/import/nsys/target_reader.h"
#include "core/trace/linking.h"

#include <QFileInfo>

namespace nsx {
namespace {

template <typename Map>
typename Map::mapped_type valueAt(const Map& map, uint64_t key) {
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type() : found->second;
}

class ExportReader {
public:
    ExportReader(const ExportFile& file, Nanos zero, Span wanted, Trace& trace)
        : m_trace(trace), m_context(file, trace.names, zero, wanted), m_callThreads(m_context),
          m_nvtxThreads(m_context), m_firstProcess(Index(trace.processes.size())),
          m_firstThread(Index(trace.threads.size())) {}

    void read() {
        GpuReader gpuReader(m_context, m_trace.names);
        parallelRun({[&] { m_ranks = gpuReader.read(); },
                     [&] { m_labels = readNvtx(m_context, m_trace.names, m_nvtxThreads); },
                     [&] { readCalls(m_context, m_callThreads); }, [&] { m_counters = readGpuMetrics(m_context); }});
        m_trace.files.push_back(describeExport(m_context.file));

        std::map<uint64_t, Thread> threads = mergeThreads();
        addProcesses(threads);
        addThreads(threads);
        link();
        addDevices();
        for (Counter& counter : m_counters)
            m_trace.counters.emplace_back(std::move(counter)).file = Index(m_trace.files.size() - 1);
        m_trace.warnings += m_context.warnings();
        warnOfMissingParts();
    }

private:
    void warnOfMissingParts() {
        const ExportFile& file = m_context.file;
        SourceFile& source = m_trace.files.back();
        const QString name = named(QFileInfo(file.path()).fileName());
        const bool isMidWrite = wasLeftMidWrite(file.databasePath());
        // The exporter writes the version and the GPUs last.
        source.isUnfinished =
            isMidWrite || (source.exporterVersion.isEmpty() && !source.isModelled && GpuCatalog(file).empty());
        if (source.isUnfinished) {
            m_trace.warnings << fill(isMidWrite ? "%1 is unfinished: it is larger than its header says, as when the "
                                                  "exporter is killed, so events are missing. %2"
                                                : "%1 looks unfinished or cut down: it has no version and no list of "
                                                  "GPUs, so events may be missing too. %2",
                                     name, "Repeat `nsys export`, and check its exit status.");
        }
        int64_t unnamed = 0;
        for (const Rank& rank : m_trace.devices) {
            if (rank.process >= m_firstProcess)
                unnamed += std::count(rank.ops.name.begin(), rank.ops.name.end(), m_context.unknownName);
        }
        if (unnamed > 0)
            m_trace.warnings << fill("The names of %1 are missing from `StringIds` in %2. They count as `other`.",
                                     counted(unnamed, "kernel"), name);
    }
    std::map<uint64_t, Thread> mergeThreads() {
        std::map<uint64_t, Thread> threads;
        for (auto& [id, thread] : m_callThreads)
            threads[id] = std::move(thread);
        for (auto& [id, labelled] : m_nvtxThreads) {
            Thread& thread = threads[id];
            thread.ranges = std::move(labelled.ranges);
            thread.openRanges = std::move(labelled.openRanges);
            thread.marks = std::move(labelled.marks);
            thread.ncclPayloads = std::move(labelled.ncclPayloads);
        }
        m_context.requireAtMost(m_trace.threads.size() + threads.size(), limits::kThreads, Message::tr("threads"));
        return threads;
    }

    /// Only those with events, in order of pid.
    void addProcesses(const std::map<uint64_t, Thread>& threads) {
        for (const auto& entry : threads)
            m_processes[entry.first >> 24];
        for (const RawRank& raw : m_ranks)
            m_processes[raw.processKey];
        const auto names = readProcessNames(m_context.file);
        for (auto& [key, index] : m_processes) {
            index = Index(m_trace.processes.size());
            m_trace.processes.push_back({.file = Index(m_trace.files.size() - 1),
                                         .pid = low24Bits(key),
                                         .name = valueAt(names, key),
                                         .domains = valueAt(m_labels.domains, key),
                                         .memberships = valueAt(m_labels.memberships, key)});
        }
        for (RawRank& raw : m_ranks)
            raw.rank.process = m_processes[raw.processKey];
    }

    void addThreads(std::map<uint64_t, Thread>& threads) {
        const auto names = readThreadNames(m_context);
        for (auto& [id, thread] : threads) {
            thread.process = m_processes[id >> 24];
            thread.tid = low24Bits(id);
            const QString label = valueAt(m_labels.threadNames, id);
            thread.name = printable(elided(label.isEmpty() ? m_trace.names.text(valueAt(names, id)) : label, 60));
            m_trace.processes[thread.process].threads.push_back(Index(m_trace.threads.size()));
            m_trace.threads.push_back(std::move(thread));
        }
    }

    void link() {
        const size_t threadCount = m_trace.threads.size() - m_firstThread;
        parallelFor(m_ranks.size() + threadCount, [&](size_t i) {
            if (i < m_ranks.size())
                sortRank(m_ranks[i]);
            else
                sortThread(m_trace.threads[m_firstThread + i - m_ranks.size()]);
        });
        std::vector<std::vector<Rank*>> ranksOf(m_processes.size());
        for (RawRank& raw : m_ranks)
            ranksOf[raw.rank.process - m_firstProcess].push_back(&raw.rank);
        parallelFor(ranksOf.size(), [&](size_t i) {
            linkLaunches(m_trace.processes[m_firstProcess + i], m_trace.threads, ranksOf[i]);
        });
        parallelFor(threadCount, [&](size_t i) {
            if (!linkRanges(m_trace.threads[m_firstThread + i]))
                m_context.requireAtMost(SIZE_MAX, limits::kNesting, Message::tr("nested NVTX ranges"));
        });
    }

    /// Ranks go before the devices that only copied, those of earlier files included.
    void addDevices() {
        m_context.requireAtMost(m_trace.devices.size() + m_ranks.size(), limits::kRanks, Message::tr("ranks"));
        const GpuCatalog gpus(m_context.file);
        auto memory = readMemoryUse(m_context);
        for (RawRank& raw : m_ranks) {
            raw.rank.gpu = gpus.gpuOf(m_trace.pidOf(raw.rank), raw.rank.deviceId);
            if (auto entry = memory.extract({raw.processKey, raw.rank.deviceId})) {
                entry.mapped().gpu = raw.rank.gpu.id;
                entry.mapped().process = raw.rank.process;
                m_counters.push_back(std::move(entry.mapped()));
            }
            const auto place = raw.hasComputed ? m_trace.devices.begin() + m_trace.rankCount++ : m_trace.devices.end();
            m_trace.devices.insert(place, std::move(raw.rank));
        }
    }

    Trace& m_trace;
    ReadContext m_context;
    std::vector<RawRank> m_ranks;
    RawThreads m_callThreads;
    RawThreads m_nvtxThreads;
    NvtxLabels m_labels;
    std::vector<Counter> m_counters;
    std::map<uint64_t, Index> m_processes;
    Index m_firstProcess;
    Index m_firstThread;
};

} // namespace

void readExport(const ExportFile& file, Nanos zero, Span wanted, Trace& trace) {
    ExportReader(file, zero, wanted, trace).read();
}

} // namespace nsx
