#include "core/import/pytorch/trace_reader.h"

#include "core/base/format.h"
#include "core/import/pytorch/json_probe.h"
#include "core/import/pytorch/trace_keys.h"

namespace nsx {

TraceReader::TraceReader(const QString& path, Nanos zero, Span wanted, TraceBuilder& builder)
    : m_path(path), m_builder(builder), m_clock(zero, wanted), m_gpu(path, builder.names(), builder.sketch()),
      m_host(path, builder) {}

void TraceReader::add(const EventBlock& block) {
    for (const TraceEvent& event : block.events) {
        if (event.name.size > limits::kTextBytes)
            throw Error(m_path, Message::tr("An event has a name of over %1.").with(formatBytes(limits::kTextBytes)),
                        Message::tr("The file is damaged, or is no trace. Copy it again."));
        if (!event.isTimed())
            m_host.addName(event, block[event.name]);
        else if (const std::optional<Span> span = m_clock.span(event.span.start, event.span.end))
            add(event, *span, block);
    }
}

void TraceReader::add(const TraceEvent& event, Span span, const EventBlock& block) {
    const std::string_view text = block[event.name];
    const auto name = [&] { return m_builder.names().intern(text.empty() ? "(unknown name)" : text); };
    switch (event.kind) {
    case TraceEvent::Kernel: return m_gpu.addKernel(event, span, name());
    case TraceEvent::Transfer: return m_gpu.addTransfer(event, span, text);
    case TraceEvent::Memory: return m_gpu.addAllocation(event, span.start);
    case TraceEvent::Sync: return m_host.addSync(event);
    case TraceEvent::Overhead: return m_host.addOverhead(span, name());
    case TraceEvent::Call:
        m_isRocm |= text.starts_with("hip");
        if (text.find("GraphLaunch") != text.npos)
            m_gpu.noteGraphLaunch(event.correlation);
        return m_host.addCall(event, span, name());
    default:
        if (std::holds_alternative<TraceEvent::Collective>(event.details))
            m_host.addCollective(event, span, block);
        return m_host.addRange(event, span, name());
    }
}

void TraceReader::warn(const StreamSummary& summary, const QString& name) {
    if (summary.isCutShort)
        m_builder.warn(fill("%1 is cut short, as when a copy or the profiler is stopped. Its whole events were read. "
                            "The file is not in order of time, so the rest may be missing from any part of the run.",
                            name));
    if (summary.invalid > 0)
        m_builder.warn(fill("Skipped %1 of %2 for not being valid JSON.", counted(summary.invalid, "event"), name));
    if (m_clock.skipped() > 0)
        m_builder.warn(fill("Skipped %1 of %2: the time is missing, ends before it starts, or lies over a week from "
                            "the rest.",
                            counted(m_clock.skipped(), "event"), name));
}

FileDraft TraceReader::finish(const StreamSummary& summary) {
    const TraceKeys keys(summary.keys);
    FileDraft draft = {{.path = m_path,
                        .maskedPath = withoutHostName(m_path),
                        .exporterVersion = keys.platform,
                        .settings = keys.settings,
                        .isUnfinished = summary.isCutShort,
                        .utcOfZero = keys.baseTime}};
    m_gpu.finish(draft);
    m_host.finish(draft);
    for (RankDraft& one : draft.ranks) {
        one.rank.gpu = {.id = one.rank.deviceId,
                        .name = keys.gpuName(one.rank.deviceId),
                        .isNvidia = !m_isRocm && !keys.platform.startsWith("ROCm")};
    }
    if (keys.rank && !draft.processes.empty()) {
        std::vector<Membership>& groups = draft.processes[kOnlyProcess].memberships;
        groups.insert(groups.begin(), {.rank = keys.rank, .size = keys.worldSize});
    }
    warn(summary, named(draft.file.name()));
    return draft;
}

} // namespace nsx
