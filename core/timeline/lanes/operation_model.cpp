#include "core/timeline/lanes/operation_model.h"

#include "core/analysis/names/short_names.h"
#include "core/base/format.h"
#include "core/timeline/lanes/range_facts.h"
#include "core/timeline/timeline.h"

namespace nsx {
namespace {

void addCollective(const Run& run, RankId rank, const CommCall& call, Span span, Facts& facts) {
    facts.push_back({QT_TR_NOOP("Operation"), commOpTitle(call.kind)});
    if (call.size())
        facts.push_back({QT_TR_NOOP("Size"), formatBytes(double(call.bytes))});
    if (const NameId group = run.collectives.calls[rank].groups[call.communicator].name; group != kNoName)
        facts.push_back({QT_TR_NOOP("Group"), printable(elided(run.trace.names.text(group), 200))});
    if (const Collective* collective = run.collectives.of(call)) {
        const Nanos waiting = run.collectives.waitOf(call, span).length();
        facts.push_back({QT_TR_NOOP("Waiting"), formatDuration(double(waiting))});
        facts.push_back({QT_TR_NOOP("Transfer"), formatDuration(double(span.length() - waiting))});
        facts.push_back({QT_TR_NOOP("Entered last"), run.trace.rankName(collective->lastRank)});
    }
}

void addShape(const KernelShape& shape, Facts& facts) {
    const auto sides = [](const std::array<int64_t, 3>& size) {
        return QString("%1 × %2 × %3").arg(size[0]).arg(size[1]).arg(size[2]);
    };
    facts.push_back({QT_TR_NOOP("Grid"), sides(shape.grid)});
    facts.push_back({QT_TR_NOOP("Block"), sides(shape.block)});
    if (shape.registers == 0) // ROCm gives neither.
        return;
    facts.push_back({QT_TR_NOOP("Registers a thread"), QString::number(shape.registers)});
    facts.push_back({QT_TR_NOOP("Shared memory"), formatBytes(shape.sharedBytes)});
}

void addOperation(const Run& run, const Rank& rank, EventId op, Facts& facts) {
    const Trace& trace = run.trace;
    const Operations& ops = rank.ops;
    facts.push_back({QT_TR_NOOP("Rank"), QString::number(rank.number)});
    facts.push_back({QT_TR_NOOP("Stream"), QString::number(rank.streams[ops.stream[op]])});
    if (ops.isTransfer(op)) {
        const Transfer& transfer = rank.transferOf(op);
        facts.push_back({QT_TR_NOOP("Size"), formatBytes(double(transfer.bytes))});
        facts.push_back(
            {QT_TR_NOOP("Bandwidth"), formatNumber(ratio(double(transfer.bytes), double(ops.duration(op)))) + " GB/s"});
        if (*hostMemoryName(transfer.host))
            facts.push_back({QT_TR_NOOP("Host memory"), hostMemoryName(transfer.host)});
    }
    if (const Nanos early = ops.workStart(op) - ops.start[op]; early >= kMicrosecond)
        facts.push_back({QT_TR_NOOP("Waiting for the kernel before"), formatDuration(double(early))});
    if (const auto shape = ops.isKernel(op) ? trace.source->kernelShape(trace, rank, op) : std::nullopt)
        addShape(*shape, facts);
    if (ops.launch[op] != kNone) {
        const Thread& thread = trace.threads[ops.thread[op]];
        facts.push_back({QT_TR_NOOP("Launched by"), printable(trace.names.text(thread.calls.name[ops.launch[op]]))});
        facts.push_back(
            {QT_TR_NOOP("Launch latency"), formatDuration(double(ops.start[op] - trace.launchSpan(ops, op).start))});
        addCallers(run, ops.thread[op], ops.launch[op], facts);
    }
}

QString ncuCommand(const Trace& trace, const Rank& rank, EventId op) {
    const QString function = kernelFunctionName(trace.names.text(rank.ops.name[op]));
    Groups<int64_t> earlier;
    for (EventId i; i < op; ++i)
        ++earlier[rank.ops.name[i]];
    int64_t skipped = 0;
    for (const auto& [name, count] : earlier)
        skipped += kernelFunctionName(trace.names.text(NameId(name))) == function ? count : 0;
    return fill("ncu --set full --target-processes all --devices %1 --kernel-name=%2 --launch-skip %3 --launch-count 1 "
                "-o kernel YOUR_COMMAND",
                QString::number(rank.deviceId), shellWord(function), QString::number(skipped));
}

} // namespace

OperationModel::OperationModel(const Timeline& timeline, RankId rank)
    : TrackModel(timeline, {.rank = rank}, {}), m_rank(rank), m_ops(m_trace.devices[rank].ops) {}

const CommCall* OperationModel::commCallOf(EventId op) const {
    return m_rank < m_trace.rankCount ? m_run.collectives.calls[m_rank].find(op) : nullptr;
}

QString OperationModel::label(EventId op) const {
    return m_timeline.shortNames.value(m_ops.name[op]);
}

Nanos OperationModel::labelStart(EventId op) const {
    const CommCall* call = commCallOf(op);
    return call ? m_run.collectives.waitOf(*call, m_ops.workSpan(op)).end : m_ops.start[op];
}

std::optional<Role> OperationModel::role(EventId op) const {
    return m_rank < m_trace.rankCount && !m_ops.isTransfer(op) ? std::optional(m_run.layers[m_rank].roles[op])
                                                               : std::nullopt;
}

void OperationModel::addBriefFacts(EventId op, Facts& facts) const {
    facts.push_back({QT_TRANSLATE_NOOP("nsx", "Category"), categoryKey(m_run.traits.category(m_ops.name[op]))});
    const std::optional<Role> own = role(op);
    if (!own)
        return;
    const RankLayers& layers = m_run.layers[m_rank];
    if (const RankLayers::Use* use = layers.useAt(op); use && layers.layouts[use->layout].hasRoles)
        facts.push_back({QT_TRANSLATE_NOOP("nsx", "Role"), roleKey(*own)});
    if (const Layout::Layer* layer = layers.layerAt(op))
        facts.push_back({QT_TRANSLATE_NOOP("nsx", "Layer"), QString::number(layer->number)});
}

void OperationModel::addDetails(EventId op, EventDetails& details) const {
    if (const CommCall* call = commCallOf(op))
        addCollective(m_run, m_rank, *call, m_ops.workSpan(op), details.facts);
    addOperation(m_run, m_trace.devices[m_rank], op, details.facts);
    if (m_ops.isKernel(op) && m_trace.devices[m_rank].gpu.isNvidia)
        details.ncuCommand = ncuCommand(m_trace, m_trace.devices[m_rank], op);
}

EventLinks OperationModel::linksOf(EventId op, EventRef ref) const {
    EventLinks links = {.launched = {ref}};
    if (m_ops.launch[op] != kNone)
        links.launch = m_timeline.find(m_trace.threads[m_ops.thread[op]].calls, m_ops.launch[op]);
    const CommCall* call = commCallOf(op);
    if (!call || call->collective == kNone)
        return links;
    for (const auto& [otherRank, otherOp] : m_run.collectives.members(m_trace, call->collective)) {
        if (const auto other = m_timeline.find(m_trace.devices[otherRank].ops, otherOp); other && otherRank != m_rank)
            links.partners.push_back(*other);
    }
    return links;
}

WaitModel::WaitModel(const Timeline& timeline, const OperationModel& operations, const Row& row)
    : TrackModel(timeline, operations.owner, {.counted = TrackStyle::ByPartOnly, .exportSuffix = " (waiting)"}),
      m_operations(operations) {
    auto call = m_run.collectives.calls[operations.rank()].list.begin();
    for (size_t i = 0; i < row.size(); ++i) {
        while (call->op < row.event(i))
            ++call;
        if (const Span wait = m_run.collectives.waitOf(*call, row.span(i)); wait.length() >= kMicrosecond) {
            m_waits.append(wait, operations.events().name[call->op]);
            m_ops.append(call->op);
        }
    }
}

QString WaitModel::label(EventId event) const {
    const CommCall& call = *m_operations.commCallOf(m_ops[event]);
    return Message::tr("%1, waiting for %2")
        .with(commOpTitle(call.kind), m_trace.rankName(m_run.collectives.of(call)->lastRank))
        .translated();
}

} // namespace nsx
