#include "core/import/nsys/export_reader.h"

#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/import/nsys/gpu_reader.h"
#include "core/import/nsys/metrics_reader.h"
#include "core/import/nsys/nvtx_reader.h"
#include "core/import/nsys/target_reader.h"
#include "core/import/sqlite/database_header.h"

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
    ExportReader(const ExportFile& file, Nanos zero, Span wanted, TraceBuilder& builder)
        : m_builder(builder), m_context(file, builder.names(), zero, wanted), m_callThreads(m_context),
          m_nvtxThreads(m_context) {}

    FileDraft read() {
        Sketch* const sketch = m_builder.sketch();
        if (const std::optional<Nanos> last = sketch ? lastKernelStart(m_context) : std::nullopt)
            sketch->expect(*last);
        RankDrafts ranks(m_context.file.path(), m_builder.names(), sketch);
        CallChains chains;
        ChainUses cpuSamples;
        parallelRun({[&] { readOperations(m_context, ranks); },
                     [&] { m_labels = readNvtx(m_context, m_builder.names(), m_builder.stacks(), m_nvtxThreads); },
                     [&] { chains = readCalls(m_context, m_callThreads, sketch); },
                     [&] { cpuSamples = readCpuSamples(m_context); }, [&] { m_streamUses = readStreamUses(m_context); },
                     [&] { m_draft.counters = readGpuMetrics(m_context); }});
        m_draft.ranks = ranks.take();
        m_draft.file = describeExport(m_context.file);
        mergeThreads();
        addChains("CUDA_CALLCHAINS", std::move(chains.ofCuda), &Thread::nativeBacktraces);
        addChains("OSRT_CALLCHAINS", std::move(chains.ofOs), &Thread::nativeBacktraces);
        addChains("SAMPLING_CALLCHAINS", ofTracedProcesses(std::move(cpuSamples)), &Thread::cpuSamples);
        nameThreads();
        blameSamplers();
        describeProcesses();
        const GpuCatalog gpus(m_context.file);
        describeDevices(gpus);
        for (const QString& warning : m_context.warnings())
            m_builder.warn(warning);
        warnOfMissingParts(gpus);
        return std::move(m_draft);
    }

private:
    Thread& threadOf(uint64_t globalTid) { return m_draft.threads[{globalTid >> 24, low24Bits(globalTid)}]; }

    void mergeThreads() {
        for (auto& [id, thread] : m_callThreads)
            threadOf(id) = std::move(thread);
        for (auto& [id, labelled] : m_nvtxThreads) {
            Thread& thread = threadOf(id);
            thread.ranges = std::move(labelled.ranges);
            thread.openRanges = std::move(labelled.openRanges);
            thread.marks = std::move(labelled.marks);
            thread.ncclPayloads = std::move(labelled.ncclPayloads);
            thread.pythonSamples = std::move(labelled.pythonSamples);
            thread.pythonBacktraces = std::move(labelled.pythonBacktraces);
            thread.gilHolds = std::move(labelled.gilHolds);
            thread.gilWaits = std::move(labelled.gilWaits);
        }
    }

    /// nsys may sample every process of the machine.
    ChainUses ofTracedProcesses(ChainUses samples) const {
        Groups<bool> isTraced;
        for (const auto& entry : m_draft.threads)
            isTraced[entry.first.first] = true;
        if (!isTraced.empty())
            std::erase_if(samples, [&](const ChainUse& use) { return !isTraced.find(use.globalTid >> 24); });
        return samples;
    }

    void addChains(const char* table, ChainUses uses, StackSamples Thread::*list) {
        resolveChains(m_context, table, m_builder.names(), m_builder.stacks(), uses);
        for (const ChainUse& use : uses) {
            (threadOf(use.globalTid).*list).append(use.sample);
            if (m_draft.threads.size() > limits::kThreads)
                limits::requireAtMost(m_context.file.path(), m_draft.threads.size(), limits::kThreads,
                                      Message::tr("threads"));
        }
    }

    /// Python's sampler takes the GIL, so a wait for it then is the profiler's doing.
    void blameSamplers() {
        std::map<ProcessKey, std::vector<Span>> holds;
        for (auto& [key, thread] : m_draft.threads) {
            thread.isProfilers = thread.name == "NSys PySampling";
            for (EventId i; thread.isProfilers && i < thread.gilHolds.size(); ++i)
                holds[key.first].push_back(thread.gilHolds.span(i));
        }
        for (auto& entry : holds)
            entry.second = unionOf(std::move(entry.second));
        for (auto& [key, thread] : m_draft.threads) {
            const auto held = holds.find(key.first);
            if (held == holds.end() || thread.calls.empty())
                continue;
            const NameId name = m_builder.names().intern("Python sampling");
            Events& stalls = thread.profilerStalls;
            for (EventId i; i < thread.gilWaits.size(); ++i) {
                forEachOverlap(held->second, thread.gilWaits.span(i), [&](Span piece) { stalls.append(piece, name); });
            }
        }
    }

    void nameThreads() {
        const auto names = readThreadNames(m_context);
        for (auto& [key, thread] : m_draft.threads) {
            const uint64_t id = key.first << 24 | uint64_t(key.second);
            const QString label = valueAt(m_labels.threadNames, id);
            thread.name = printable(elided(label.isEmpty() ? m_builder.names().text(valueAt(names, id)) : label, 60));
        }
    }

    /// Only those with events.
    void describeProcesses() {
        for (const auto& entry : m_draft.threads)
            m_draft.processes[entry.first.first];
        for (const RankDraft& rank : m_draft.ranks)
            m_draft.processes[rank.process];
        const auto names = readProcessNames(m_context.file);
        for (auto& [key, process] : m_draft.processes) {
            process = {.pid = low24Bits(key),
                       .name = valueAt(names, key),
                       .domains = valueAt(m_labels.domains, key),
                       .memberships = valueAt(m_labels.memberships, key),
                       .streamUses = std::move(m_streamUses[key])};
        }
    }

    void describeDevices(const GpuCatalog& gpus) {
        auto memory = readMemoryUse(m_context);
        for (RankDraft& draft : m_draft.ranks) {
            draft.rank.gpu = gpus.gpuOf(low24Bits(draft.process), draft.rank.deviceId);
            // A model may copy one real GPU's description for all of its GPUs.
            if (m_draft.file.isModelled)
                draft.rank.gpu.uuid.clear();
            if (auto entry = memory.extract({draft.process, draft.rank.deviceId}))
                draft.memory.push_back(std::move(entry.mapped()));
        }
    }

    void warnOfMissingParts(const GpuCatalog& gpus) {
        SourceFile& file = m_draft.file;
        const QString name = named(QFileInfo(file.path).fileName());
        const bool isMidWrite = wasLeftMidWrite(file.readPath);
        // The exporter writes the version and the GPUs last.
        file.isUnfinished = isMidWrite || (file.exporterVersion.isEmpty() && !file.isModelled && gpus.empty());
        if (file.isUnfinished) {
            m_builder.warn(fill(isMidWrite ? "%1 is unfinished: it is larger than its header says, as when the "
                                             "exporter is killed, so events are missing. %2"
                                           : "%1 looks unfinished or cut down: it has no version and no list of "
                                             "GPUs, so events may be missing too. %2",
                                name, "Repeat `nsys export`, and check its exit status."));
        }
        if (m_labels.samplesWithoutStacks > 0)
            m_builder.warn(fill("%1 has %2 of Python without their stacks, which would name the host's functions. "
                                "Export it again with `nsys export --include-json true`.",
                                name, counted(m_labels.samplesWithoutStacks, "sample")));
        int64_t unnamed = 0;
        for (const RankDraft& draft : m_draft.ranks)
            unnamed += std::count(draft.rank.ops.name.begin(), draft.rank.ops.name.end(), m_context.unknownName);
        if (unnamed > 0)
            m_builder.warn(fill("The names of %1 are missing from `StringIds` in %2. They count as `other`.",
                                counted(unnamed, "kernel"), name));
    }

    TraceBuilder& m_builder;
    ReadContext m_context;
    RawThreads m_callThreads;
    RawThreads m_nvtxThreads;
    NvtxLabels m_labels;
    Groups<std::vector<StreamUse>> m_streamUses;
    FileDraft m_draft;
};

} // namespace

FileDraft readExport(const ExportFile& file, Nanos zero, Span wanted, TraceBuilder& builder) {
    return ExportReader(file, zero, wanted, builder).read();
}

} // namespace nsx
