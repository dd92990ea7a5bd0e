#include "core/import/pytorch/gpu_events.h"

namespace nsx {
namespace {

int ordinalOf(const TraceEvent& event) {
    return event.device & 0xffffff;
}

RankDrafts::Place placeOf(const TraceEvent& event, Span span) {
    return {kOnlyProcess, ordinalOf(event), event.stream, event.correlation, span};
}

/// "Memcpy HtoD (Pageable -> Device)". ROCm says only "Host".
Transfer transferNamed(std::string_view name, int64_t bytes) {
    const auto has = [name](std::string_view word) { return name.find(word) != name.npos; };
    if (name.starts_with("Memset"))
        return {bytes, CopyKind::Memset};
    Transfer transfer = {bytes};
    for (int kind = int(CopyKind::HtoD); kind <= int(CopyKind::PtoP); ++kind)
        transfer.kind = has(copyKindName(CopyKind(kind))) ? CopyKind(kind) : transfer.kind;
    transfer.host = has("Pageable") ? HostMemory::Pageable
                    : has("Pinned") ? HostMemory::Pinned
                    : has("Host")   ? HostMemory::Unknown
                                    : HostMemory::NotInvolved;
    return transfer;
}

} // namespace

void GpuEvents::addKernel(const TraceEvent& event, Span span, NameId name) {
    RankDrafts::Place place = placeOf(event, span);
    Index detail = kNone;
    if (const auto* shape = std::get_if<KernelShape>(&event.details)) {
        place.grid = RankDrafts::gridDigest(shape->grid[0], shape->grid[1], shape->grid[2]);
        const auto [known, isNew] = m_shapePlaces.try_emplace(
            {shape->grid, shape->block, shape->registers, shape->sharedBytes}, Index(m_shapes.size()));
        if (isNew)
            m_shapes.push_back(*shape);
        detail = known->second;
    }
    if (event.graph != 0)
        m_graphLaunches[event.correlation] = std::max(m_graphLaunches[event.correlation], event.graph);
    m_ranks.addKernel(place, name, detail);
}

void GpuEvents::addTransfer(const TraceEvent& event, Span span, std::string_view name) {
    m_ranks.addTransfer(placeOf(event, span), transferNamed(name, event.bytes));
}

void GpuEvents::addAllocation(const TraceEvent& event, Nanos time) {
    m_memory[uint64_t(ordinalOf(event))].push_back(
        {time, double(event.bytes), std::get<TraceEvent::Allocation>(event.details)});
}

/// Where the file does not number the graphs, launches of the same kernels on the same grids are of one.
void GpuEvents::markGraphKernels(RankDraft& draft) {
    struct Launch {
        Nanos start = INT64_MAX;
        uint64_t digest = 0;
    };
    Operations& ops = draft.rank.ops;
    Groups<Launch> launches;
    for (EventId op; op < ops.size() && !m_graphLaunches.empty(); ++op) {
        if (!ops.isKernel(op) || ops.launch[op] == kNone || !m_graphLaunches.find(ops.launch[op]))
            continue;
        ops.kind[op] = OpKind::GraphKernel;
        Launch& launch = launches[ops.launch[op]];
        launch = {std::min(launch.start, ops.start[op]), launch.digest + qHash(pairKey(ops.name[op], ops.grid[op]))};
    }
    Groups<uint32_t> numbers;
    for (const auto* entry : launches.largest([](const Launch& launch) { return -launch.start; })) {
        uint32_t& number = numbers[entry->value.digest];
        number = number == 0 ? uint32_t(numbers.size()) : number;
        const uint32_t own = m_graphLaunches[entry->key];
        draft.graphByCorrelation[entry->key] = own != 0 ? own : number;
    }
}

void GpuEvents::addMemory(std::vector<Sample>& samples, RankDraft& draft) {
    std::stable_sort(samples.begin(), samples.end(), [](const Sample& a, const Sample& b) { return a.time < b.time; });
    const bool hasTotals = samples.front().totals.allocated.has_value();
    Counter tensors = {hasTotals ? "Memory in tensors" : "Memory in new tensors", Counter::Tensors, Counter::Bytes};
    Counter reserved = {"Reserved memory", Counter::Reserved, Counter::Bytes};
    double level = 0;
    for (const Sample& sample : samples) {
        level = std::max(0.0, sample.totals.allocated ? double(*sample.totals.allocated) : level + sample.change);
        tensors.time.append(sample.time);
        tensors.value.append(level);
        const auto held = double(sample.totals.reserved.value_or(-1));
        if (held >= 0 && (reserved.value.empty() || reserved.value.back() != held || &sample == &samples.back())) {
            reserved.time.append(sample.time);
            reserved.value.append(held);
        }
    }
    draft.memory.push_back(std::move(tensors));
    if (!reserved.time.empty())
        draft.memory.push_back(std::move(reserved));
}

void GpuEvents::finish(FileDraft& draft) {
    draft.ranks = m_ranks.take();
    draft.file.kernelShapes = std::move(m_shapes);
    // ROCm numbers a kernel's device among all agents, and an allocation's among the GPUs.
    const bool isOneToOne = draft.ranks.size() == 1 && m_memory.size() == 1;
    for (RankDraft& rank : draft.ranks) {
        markGraphKernels(rank);
        std::vector<Sample>& samples = isOneToOne ? m_memory.begin()->value : m_memory[uint64_t(rank.rank.deviceId)];
        if (!samples.empty())
            addMemory(samples, rank);
    }
}

} // namespace nsx
