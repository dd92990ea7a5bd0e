#include "core/base/containers/groups.h"
#include "core/base/format.h"
#include "core/timeline/lanes/lane_builder.h"
#include "core/timeline/lanes/range_facts.h"

namespace nsx {
namespace {

constexpr Span kNothing = {INT64_MAX, INT64_MIN};

struct Projected {
    Span span;
    RangeRef origin;
};

void collect(const Trace& trace, ThreadId threadIndex, std::vector<Span>& spans, std::vector<Projected>& projected) {
    const Thread& thread = trace.threads[threadIndex];
    const auto& domains = trace.processes[thread.process].domains;
    const auto nccl = std::find_if(domains.begin(), domains.end(), [](auto& entry) { return entry.second == "NCCL"; });
    for (Index range = thread.ranges.size(); range-- > 0;) {
        if (const EventId parent = thread.ranges.parent[range]; parent != kNone)
            spans[parent] = spans[parent].unitedWith(spans[range]);
    }
    for (EventId range; range < thread.ranges.size(); ++range) {
        if (spans[range] != kNothing && (nccl == domains.end() || thread.ranges.domain[range] != nccl->first))
            projected.push_back({spans[range], {threadIndex, range}});
    }
}

/// Each range that launched work on `rank`, from the start of its first operation to the end of its last. NCCL's
/// own ranges are left out, as the communication lane shows the same.
std::vector<Projected> projectRanges(const Trace& trace, const Rank& rank) {
    Groups<std::vector<Span>> spansByThread;
    for (EventId op; op < rank.ops.size(); ++op) {
        const RangeRef ref = trace.rangeOf(rank.ops, op);
        if (!ref)
            continue;
        std::vector<Span>& spans = spansByThread[ref.thread];
        spans.resize(trace.threads[ref.thread].ranges.size(), kNothing);
        spans[ref.range] = spans[ref.range].unitedWith(rank.ops.span(op));
    }
    std::vector<Projected> projected;
    for (auto& [thread, spans] : spansByThread)
        collect(trace, ThreadId(thread), spans, projected);
    // Stable, so that of two ranges around the same operations the outer stays first.
    std::stable_sort(projected.begin(), projected.end(), [](const Projected& a, const Projected& b) {
        return a.span.start != b.span.start ? a.span.start < b.span.start : a.span.end > b.span.end;
    });
    return projected;
}

/// An engine's label is hard to read, so a step's own says what it holds.
QString stepLabel(const Run& run, NameId name, Span span) {
    const Steps& steps = run.steps;
    if (steps.source != StepSource::Labels ||
        !steps.labels.contains(run.traits.families().text(run.traits.family(name))))
        return {};
    const Step& step = steps.list[steps.nearest(span.middle())];
    if (!step.requests || 2 * step.span.overlap(span) < span.length())
        return {};
    const Message requests =
        *step.requests == 1 ? Message::tr("1 request") : Message::tr("%1 requests").with(formatCount(*step.requests));
    const QString kind = translated(stepClassKey(step.kind));
    return (step.tokens && step.tokens != step.requests
                ? Message::tr("%1, %2, %3 tokens").with(kind, requests, formatCount(*step.tokens))
                : Message::tr("%1, %2").with(kind, requests))
        .translated();
}

class ProjectedModel : public TrackModel {
public:
    ProjectedModel(const Timeline& timeline, RankId rank)
        : TrackModel(timeline, {.rank = rank}, {.isRange = true, .counted = TrackStyle::Never}) {
        for (const auto& [span, origin] : projectRanges(m_trace, m_trace.devices[rank])) {
            m_events.append(span, m_trace.nameOf(origin));
            m_origins.append(origin);
        }
    }

    const Events& events() const override { return m_events; }

    QString label(EventId event) const override {
        const QString step = stepLabel(m_run, m_events.name[event], m_events.span(event));
        return step.isEmpty() ? TrackModel::label(event) : step;
    }

    void addDetails(EventId event, EventDetails& details) const override {
        const RangeRef origin = m_origins[event];
        const Thread& thread = m_trace.threads[origin.thread];
        details.facts.push_back(
            {QT_TRANSLATE_NOOP("nsx", "On the host"), formatDuration(double(thread.ranges.duration(origin.range)))});
        addRange(m_trace, origin, details.facts);
    }

private:
    Events m_events;
    Column<RangeRef> m_origins;
};

} // namespace

void addProjectedLanes(LaneBuilder& builder) {
    if (!builder.group.rank)
        return;
    builder.beginLane("nvtx", QT_TR_NOOP("%1 on the GPU"), builder.trace.source->rangeWord()).foldedLevels =
        builder.foldedRangeLevels();
    builder.addAll(builder.make<ProjectedModel>(*builder.group.rank));
}

} // namespace nsx
