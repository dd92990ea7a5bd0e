#pragma once

#include "core/trace/source.h"
#include "core/trace/stacks.h"

#include <QStringList>

#include <map>
#include <memory>
#include <optional>
#include <span>

namespace nsx {

/// CUPTI's numbering.
enum class CopyKind : uint8_t {
    Unknown,
    HtoD,
    DtoH,
    HtoA,
    AtoH,
    AtoA,
    AtoD,
    DtoA,
    DtoD,
    HtoH,
    PtoP,
    UnifiedHtoD,
    UnifiedDtoH,
    UnifiedDtoD,
    Memset, ///< Ours.
};
const char* copyKindName(CopyKind kind);
/// The name that its operations bear: "Memcpy HtoD", "Memset".
std::string transferName(CopyKind kind);

/// The host's side of a copy.
enum class HostMemory : uint8_t { NotInvolved, Pageable, Pinned, Unknown };
/// "pageable", "pinned", or empty.
const char* hostMemoryName(HostMemory memory);

struct Transfer {
    int64_t bytes = 0;
    CopyKind kind = CopyKind::Unknown;
    HostMemory host = HostMemory::NotInvolved;
};

struct GraphReplay {
    EventId firstOp;
    uint32_t graph = 0;
};

struct Gpu {
    int id = 0; ///< Its number in the machine, as nvidia-smi counts.
    QString name;
    QString uuid; ///< Empty where the file has none that tells GPUs apart.
    /// False where the export does not map CUDA's ordinals to GPUs, so that `id` is a guess.
    bool isCertain = false;
    std::optional<double> peakGbps; ///< Of its memory.
    bool isNvidia = true;
};

/// The id of the stream where a file gives none. Real ones count from 1.
constexpr int64_t kUnknownStream = 0;

/// A (process, device) pair.
struct Rank {
    int number = 0; ///< What people call it: its NCCL rank where all ranks have one, else its position.
    Index process = 0;
    int deviceId = 0;
    Gpu gpu;
    Operations ops;
    std::vector<int64_t> streams;
    std::vector<Transfer> transfers;
    std::vector<GraphReplay> replays; ///< In order of time.

    /// `op` must be a copy or a memset.
    const Transfer& transferOf(EventId op) const { return transfers[ops.detail[op]]; }
};

/// What NCCL attaches to the range around one of its calls.
struct NcclPayload {
    Nanos start = 0;           ///< Of the range.
    uint64_t communicator = 0; ///< 0 where unknown.
    int64_t bytes = kAbsent;
    int32_t peer = kAbsent;

    static constexpr int kAbsent = -1;
};

/// What a framework says of its call of a collective. The kernels that are launched meanwhile carry it out.
struct CollectiveCall {
    Span span;
    NameId operation;
    uint64_t communicator = 0;            ///< 0 where unknown.
    int64_t bytes = NcclPayload::kAbsent; ///< As NCCL counts them.
};

/// One device's place in one NCCL communicator.
struct Membership {
    uint64_t communicator = 0;
    std::optional<int> rank;
    int size = 0;
    std::optional<int> deviceId;
    NameId name; ///< What the program calls the group, where the trace says.

    bool operator==(const Membership&) const = default;
};

/// A quantity sampled over time. A value holds until the next sample.
struct Counter {
    enum Role {
        SmActive,
        TensorActive,
        DramRead,
        DramWrite,
        NvlinkRx,
        NvlinkTx,
        Allocated,
        Tensors,  ///< What a framework has handed out,
        Reserved, ///< and what it holds for that.
        SampledUse,
        SampledPower,
        SampledClock,
        Other
    };
    enum Scale { Percent, Bytes, Plain };

    QString name;
    Role role = Other;
    Scale scale = Plain;
    Index file = 0;
    int gpu = 0;
    std::optional<Index> process; ///< Only for what is counted by process.
    Column<Nanos> time;
    Column<double> value;

    bool isMemory() const { return role >= Allocated && role <= Reserved; }
};

/// The stream and the event behind a call that records an event, or that waits.
struct StreamUse {
    EventId call; ///< Holds the correlation id until linking.
    int32_t device = 0;
    int64_t stream = kUnknownStream; ///< Unknown where the host waits for an event or for the whole device.
    Index event = kNone;
    Index recording = kNone; ///< Tells one event's recordings apart. Older exports lack it.
};

struct Thread {
    Index process = 0;
    int tid = 0;
    QString name;
    Calls calls;
    Ranges ranges;
    /// What a framework's own profiler records apart from the labels: its operators, the model's modules, and the
    /// calls of Python's functions.
    NestedEvents operators;
    NestedEvents modules;
    NestedEvents frames;
    EventColumn<StackId> frameStacks; ///< For each of those, the stack that it ends.
    /// Taken at a steady rate: Python's of every thread, and the CPU's of the threads that run.
    StackSamples pythonSamples;
    StackSamples cpuSamples;
    /// Taken in some calls of CUDA or of the OS.
    StackSamples pythonBacktraces;
    StackSamples nativeBacktraces;
    /// When it held Python's global interpreter lock, and when it waited for that. In neither do two overlap.
    Events gilHolds;
    Events gilWaits;
    /// Ranges that were never closed, running to the end of the capture. They are drawn, but enter no figure.
    Events openRanges;
    Events marks;
    Events libraryCalls; ///< Into cuBLAS and cuDNN.
    Events osCalls;
    /// The profiler's notes, which are not drawn: launches that were blocked because the GPU was far behind, and its
    /// own work on this thread, of which none lies inside another.
    Events fullQueues;
    Events profilerStalls;
    Column<NcclPayload> ncclPayloads; ///< Sorted by start. A Run frees them once it has read them.
    Column<StreamUse> streamUses;     ///< Sorted by call.
    std::vector<Nanos> failedCalls;   ///< The starts of the calls that returned an error, sorted.
    /// Sorted, and none overlaps another.
    std::vector<CollectiveCall> collectiveCalls;
    /// The thread that stands still while this one launches, as the main thread does for PyTorch's backward pass.
    ThreadId waiter;
    bool isProfilers = false; ///< It takes the samples, and is no part of the program.

    /// "4711 python"
    QString title() const { return (QString::number(tid) + ' ' + name).trimmed(); }
    /// Calls `visit` with each of the lists that are drawn.
    template <typename Self, typename Visit>
    static void forEachList(Self& thread, const Visit& visit) {
        visit(thread.calls);
        visit(thread.ranges);
        visit(thread.operators);
        visit(thread.modules);
        visit(thread.frames);
        visit(thread.openRanges);
        visit(thread.marks);
        visit(thread.libraryCalls);
        visit(thread.osCalls);
        visit(thread.gilHolds);
        visit(thread.gilWaits);
    }
    template <typename Self, typename Visit>
    static void forEachSampleList(Self& thread, const Visit& visit) {
        visit(thread.pythonSamples);
        visit(thread.cpuSamples);
        visit(thread.pythonBacktraces);
        visit(thread.nativeBacktraces);
    }
};

/// A range on the host, or none.
struct RangeRef {
    ThreadId thread;
    EventId range = kNone;

    explicit operator bool() const { return range != kNone; }
};

struct Process {
    Index file = 0;
    int pid = 0;
    QString name;
    std::vector<ThreadId> threads;
    std::map<int64_t, QString> domains;
    std::vector<Membership> memberships;
    std::vector<StreamUse> streamUses; ///< Linking hands them to the threads.
};

struct SourceFile {
    QString path; ///< As the user gave it.
    /// What stands in reports where `path` has a name in it that must not. Else empty.
    QString maskedPath;
    /// The file that was read, which may be a temporary copy that `keepAlive` holds.
    QString readPath;
    std::shared_ptr<void> keepAlive;
    QString exporterVersion;
    QStringList settings; ///< What the profiler was asked to record besides, which costs the host time.
    QString host;
    bool isModelled = false;
    bool isUnfinished = false;      ///< Whether its writer seems to have stopped early, so that events may be missing.
    std::optional<Nanos> utcOfZero; ///< Nanoseconds since 1970 at the export's time 0.
    /// What was added to its times, beyond the difference in start times, to line its collectives up with the first
    /// file's.
    Nanos clockShift = 0;
    Nanos zoneOffset = 0; ///< The machine's local time, less UTC.
    QStringList diagnostics;
    std::vector<KernelShape> kernelShapes; ///< Each distinct one, where the file cannot be asked again.

    const QString& reportedPath() const { return maskedPath.isEmpty() ? path : maskedPath; }
    /// The last part of that.
    QString name() const;
};

/// What kinds of event bear a name, so that work by name can skip the rest.
enum NameUse : uint8_t { UsedByOperation = 1, UsedByCall = 2, UsedByRange = 4, UsedByOperator = 8, UsedByFrame = 16 };

/// Everything read from one run's files. A TraceBuilder makes it, and it is immutable once its Run is complete.
struct Trace {
    const Source* source = nullptr; ///< Never null in a built trace.
    std::vector<SourceFile> files;
    /// Add this to a time to get the export's own clock.
    Nanos origin = 0;
    Span extent;    ///< From the first event of any kind to the last.
    Span gpuExtent; ///< From the first operation of any rank to the last; without ranks, `extent`.

    NamePool names;
    By<NameId, std::vector<uint8_t>> nameUses; ///< NameUse flags by NameId.
    StackTree stacks;
    std::vector<Process> processes;
    By<ThreadId, std::vector<Thread>> threads;
    /// The ranks, then the (process, device) pairs that only copied or set memory.
    By<RankId, std::vector<Rank>> devices;
    Index rankCount = 0;
    std::vector<Counter> counters;
    /// Whether operators have lists of their own. Otherwise they are among the ranges, if anywhere.
    bool hasOperatorLists = false;
    /// What import had to skip or assume, as prose.
    QStringList warnings;

    std::span<const Rank> ranks() const { return {devices.data(), rankCount}; }
    Index fileOf(const Rank& rank) const { return processes[rank.process].file; }
    Index fileOf(const Thread& thread) const { return processes[thread.process].file; }
    int pidOf(const Rank& rank) const { return processes[rank.process].pid; }
    /// Equal for two ranks that run on the same physical GPU, as far as the exports show.
    std::pair<QString, int> gpuIdentity(const Rank& rank) const;
    bool isAnyFileUnfinished() const {
        return std::any_of(files.begin(), files.end(), [](const SourceFile& file) { return file.isUnfinished; });
    }
    Message remedy(Missing missing) const { return source->remedy(missing); }
    /// How many ranks the job had, as far as the files say. No fewer than are here.
    Index jobSize() const;
    /// "rank 2"
    QString rankName(RankId rank) const { return "rank " + QString::number(devices[rank].number); }
    bool isCounterOf(const Counter& counter, const Rank& rank) const {
        return counter.file == fileOf(rank) && counter.gpu == rank.gpu.id &&
               counter.process.value_or(rank.process) == rank.process;
    }
    /// Null where the rank's GPU has none in that role.
    const Counter* counterOf(const Rank& rank, Counter::Role role) const;

    /// The innermost range around a call: its own thread's, or else the one in which another thread waits for it.
    RangeRef rangeOf(ThreadId thread, EventId call) const {
        const Calls& calls = threads[thread].calls;
        return calls.range[call] != kNone || calls.waitersRange.empty()
                   ? RangeRef{thread, calls.range[call]}
                   : RangeRef{threads[thread].waiter, calls.waitersRange[call]};
    }
    /// The same for the launch of `op`.
    RangeRef rangeOf(const Operations& ops, EventId op) const {
        return ops.launch[op] == kNone ? RangeRef() : rangeOf(ops.thread[op], ops.launch[op]);
    }
    const NestedEvents& operatorsOf(ThreadId thread) const {
        return hasOperatorLists ? threads[thread].operators : threads[thread].ranges;
    }
    /// The innermost of those around the launch of `op`. Among the ranges it may be no operator.
    RangeRef operatorOf(const Operations& ops, EventId op) const {
        if (!hasOperatorLists || ops.launch[op] == kNone)
            return rangeOf(ops, op);
        const EventColumn<EventId>& inOperator = threads[ops.thread[op]].calls.inOperator;
        return {ops.thread[op], inOperator.empty() ? kNone : inOperator[ops.launch[op]]};
    }
    /// kNoName for none.
    NameId nameOf(RangeRef ref) const { return ref ? threads[ref.thread].ranges.name[ref.range] : kNoName; }
    /// When the host asked for `op`; where that was not recorded, when it started.
    Nanos launchTime(const Operations& ops, EventId op) const {
        return ops.launch[op] == kNone ? ops.start[op] : threads[ops.thread[op]].calls.start[ops.launch[op]];
    }
    /// The host call that launched `op`, which must have one.
    Span launchSpan(const Operations& ops, EventId op) const {
        return threads[ops.thread[op]].calls.span(ops.launch[op]);
    }
};

/// Sets `extent` and `gpuExtent` from the events, and ends the open ranges with the first.
void measureExtents(Trace& trace);

/// The first event in the rank's file, before which nothing is known of it. O(threads).
Nanos recordingStart(const Trace& trace, const Rank& rank);

/// The files whose GPU work does not overlap in time with that of the first file that has any.
std::vector<Index> filesApart(const Trace& trace);

/// Moves everything that came from one file in time. The extents must be measured again afterwards.
void shiftFile(Trace& trace, Index file, Nanos by);

} // namespace nsx
