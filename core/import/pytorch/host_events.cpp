#include "core/import/pytorch/host_events.h"

#include "core/base/containers/search.h"
#include "core/base/error.h"
#include "core/import/source_paths.h"

namespace nsx {
namespace {

/// PyTorch's labels around its calls into NCCL stand for NCCL's own ranges.
constexpr uint16_t kNcclDomain = 1;
constexpr std::string_view kModulePrefix = "nn.Module: ";

/// Adds to `kept`, which is sorted and free of overlaps, those of `others` that overlap nothing.
void addWhereFree(std::vector<CollectiveCall>& kept, std::vector<CollectiveCall>& others) {
    const auto isEarlier = [](const CollectiveCall& a, const CollectiveCall& b) {
        return std::pair(a.span.start, -a.span.end) < std::pair(b.span.start, -b.span.end);
    };
    std::stable_sort(others.begin(), others.end(), isEarlier);
    const size_t before = kept.size();
    for (const CollectiveCall& other : others) {
        const size_t next = countBefore(std::span(kept).first(before),
                                        [&](const CollectiveCall& call) { return call.span.end <= other.span.start; });
        if ((next == before || kept[next].span.start >= other.span.end) &&
            (kept.size() == before || kept.back().span.end <= other.span.start))
            kept.push_back(other);
    }
    std::inplace_merge(kept.begin(), kept.begin() + ptrdiff_t(before), kept.end(), isEarlier);
}

} // namespace

HostEvents::Gathered& HostEvents::of(const TraceEvent& event) {
    if (m_threads.size() > limits::kThreads)
        limits::requireAtMost(m_path, m_threads.size(), limits::kThreads, Message::tr("threads"));
    // The frames of threads that began before the profiler did have no pid.
    m_process.pid = m_process.pid == 0 ? event.pid : m_process.pid;
    return m_threads[uint32_t(event.tid)];
}

void HostEvents::addCall(const TraceEvent& event, Span span, NameId name) {
    if (std::exchange(m_hasCalls, true) && event.pid != m_process.pid)
        throw Error(m_path,
                    Message::tr("The file was merged from the traces of several processes, whose kernels can no "
                                "longer be told apart."),
                    Message::tr("Open the folder with each rank's own file."), Error::ChooseFile);
    m_process.pid = event.pid;
    Calls& calls = of(event).thread.calls;
    calls.append(span, name);
    calls.range.append(EventId(event.correlation));
}

void HostEvents::addRange(const TraceEvent& event, Span span, NameId name) {
    Thread& thread = of(event).thread;
    const std::string_view text = m_names[name];
    if (event.kind == TraceEvent::Operator) {
        thread.operators.append(span, name);
        // They come first in the file, long before the calls and the kernels.
        Sketch::follow(m_sketch, {Sketch::Owner::Thread, kOnlyProcess, event.tid}, thread.operators);
    } else if (event.kind == TraceEvent::Label) {
        thread.ranges.append(span, name);
        thread.ranges.domain.append(text.starts_with("nccl:") ? kNcclDomain : 0);
    } else if (text.starts_with(kModulePrefix)) {
        thread.modules.append(span, m_names.intern(std::string(text.substr(kModulePrefix.size()))));
    } else {
        NamedFrame& frame = m_frames[name];
        if (frame.frame == 0)
            frame = readFrameName(std::string(text), m_names, m_stacks);
        thread.frames.append(span, frame.name);
    }
}

void HostEvents::addCollective(const TraceEvent& event, Span span, const EventBlock& block) {
    const auto& collective = std::get<TraceEvent::Collective>(event.details);
    // The pool serves all of a run's files, so a group's name and ranks give it the same id in each.
    const NameId group = m_names.intern(block[collective.group]);
    if (group != kNoName && m_groups.size() < limits::kRanks && !std::exchange(m_groups[group], true))
        m_process.memberships.push_back({.communicator = group, .size = collective.groupSize, .name = group});
    const Trust trust = !collective.isInferred ? ByArguments : event.kind == TraceEvent::Label ? ByLabel : ByOperator;
    of(event).collectives[trust].push_back(
        {span, m_names.intern(block[collective.operation]), group, collective.bytes});
}

void HostEvents::addSync(const TraceEvent& event) {
    const auto& awaited = std::get<TraceEvent::Awaited>(event.details);
    const bool isRecordingKnown = awaited.recording != kNone && awaited.stream != kUnknownStream;
    m_process.streamUses.push_back({EventId(event.correlation), event.device, event.stream, kNone,
                                    isRecordingKnown ? awaited.recording : Index(kNone)});
    if (isRecordingKnown)
        m_process.streamUses.push_back(
            {EventId(awaited.recording), event.device, awaited.stream, kNone, awaited.recording});
}

void HostEvents::addOverhead(Span span, NameId name) {
    // The others time what the program would do anyway, such as loading kernels.
    const std::string_view text = m_names[name];
    if (text.find("Buffer") != text.npos || text == "Instrumentation")
        m_overheads.emplace_back(span, name);
}

void HostEvents::addName(const TraceEvent& event, std::string_view name) {
    const QString text = toQString(name.substr(0, 200));
    if (event.kind == TraceEvent::ProcessName)
        m_processNames[event.pid] = printable(programName(text));
    else if (text.startsWith("thread ") && text.endsWith(')')) // A stream's row has a name too.
        m_threadNames[event.tid] = printable(elided(text.chopped(1).section('(', 1), 60));
}

/// They name no thread. Each belongs to the shortest call that holds most of it; one outside all calls held nothing up.
void HostEvents::placeOverheads() {
    // The bound keeps this linear.
    constexpr size_t kMostInACall = 16;
    struct Holder {
        Thread* thread = nullptr;
        Nanos length = INT64_MAX;
    };
    std::stable_sort(m_overheads.begin(), m_overheads.end(),
                     [](const auto& a, const auto& b) { return a.first.middle() < b.first.middle(); });
    std::vector<Holder> holders(m_overheads.size());
    for (auto& entry : m_threads) {
        const Calls& calls = entry.value.thread.calls;
        for (EventId call; call < calls.size() && !holders.empty(); ++call) {
            const Span span = calls.span(call);
            const size_t first =
                countBefore(m_overheads, [&](auto& other) { return other.first.middle() < span.start; });
            for (size_t i = first; i < std::min(holders.size(), first + kMostInACall); ++i) {
                const Span overhead = m_overheads[i].first;
                if (overhead.middle() > span.end)
                    break;
                if (2 * span.overlap(overhead) > overhead.length() && span.length() < holders[i].length)
                    holders[i] = {&entry.value.thread, span.length()};
            }
        }
    }
    for (size_t i = 0; i < holders.size(); ++i) {
        const auto [span, name] = m_overheads[i];
        if (Thread* thread = holders[i].thread)
            (m_names[name] == "Command Buffer Full" ? thread->fullQueues : thread->profilerStalls).append(span, name);
    }
}

void HostEvents::finish(FileDraft& draft) {
    placeOverheads();
    for (auto& [key, gathered] : m_threads) {
        const auto tid = int(key);
        for (std::vector<CollectiveCall>& calls : gathered.collectives)
            addWhereFree(gathered.thread.collectiveCalls, calls);
        gathered.thread.name = m_threadNames[tid];
        draft.threads[{kOnlyProcess, tid}] = std::move(gathered.thread);
    }
    for (const auto& entry : m_frames)
        draft.frames[entry.value.name] = entry.value.frame;
    m_process.name = m_processNames[m_process.pid];
    m_process.domains[kNcclDomain] = "NCCL";
    if (!draft.threads.empty() || !draft.ranks.empty())
        draft.processes[kOnlyProcess] = std::move(m_process);
}

} // namespace nsx
