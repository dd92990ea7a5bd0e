#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/timeline/lanes/lane_builder.h"

namespace nsx {
namespace {

void addKernelTime(const Operations& ops, EventId first, EventId last, Facts& facts) {
    Nanos time = 0;
    int64_t kernels = 0;
    for (EventId op = first; op < last; ++op) {
        time += ops.isTransfer(op) ? 0 : ops.workTime(op);
        kernels += ops.isTransfer(op) ? 0 : 1;
    }
    facts.push_back({QT_TR_NOOP("Kernels"), formatCount(kernels)});
    facts.push_back({QT_TR_NOOP("Kernel time"), formatDuration(double(time))});
}

/// Each layer, from its first kernel to its last.
class LayerModel : public TrackModel {
public:
    LayerModel(const Timeline& timeline, RankId rank)
        : TrackModel(timeline, {.rank = rank}, {.isRange = true, .isNamed = false, .counted = TrackStyle::Never}),
          m_ops(m_trace.devices[rank].ops), m_layers(m_run.layers[rank]) {
        for (const RankLayers::Use& use : m_layers.uses) {
            for (const Layout::Layer& layer : m_layers.layouts[use.layout].layers) {
                const Span span = spanOfLayer(m_ops, use, layer);
                const Nanos start = std::max(span.start, m_events.empty() ? span.start : m_events.end.back());
                m_events.append({start, std::max(start, span.end)}, kNoName);
                m_places.append({&use, &layer});
            }
        }
    }

    const Events& events() const override { return m_events; }

    QString label(EventId event) const override {
        const auto [use, layer] = m_places[event];
        return (!m_layers.layouts[use->layout].hasRoles ? Message::tr("block %1")
                : layer->isBackward                     ? Message::tr("layer %1, backward")
                                                        : Message::tr("layer %1"))
            .with(QString::number(layer->number))
            .translated();
    }

    QString shortLabel(EventId event) const override { return QString::number(m_places[event].layer->number); }

    void addBriefFacts(EventId event, Facts& facts) const override {
        const auto [use, layer] = m_places[event];
        addKernelTime(m_ops, EventId(use->first + layer->first), EventId(use->first + layer->last), facts);
    }

private:
    struct Place {
        const RankLayers::Use* use;
        const Layout::Layer* layer;
    };
    const Operations& m_ops;
    const RankLayers& m_layers;
    Events m_events;
    Column<Place> m_places;
};

/// Calls `visit(op, startsRun)` for the kernels of the steps that have roles. A run has one role, and lies in one step.
template <typename Visit>
void forEachKernelWithRole(const Operations& ops, const RankLayers& layers, const Visit& visit) {
    EventId op;
    for (const RankLayers::Use& use : layers.uses) {
        std::optional<Role> last;
        for (op = std::max(op, use.first); op < use.last && layers.layouts[use.layout].hasRoles; ++op) {
            if (!ops.isTransfer(op))
                visit(op, std::exchange(last, layers.roles[op]) != layers.roles[op]);
        }
    }
}

/// Kernels in a row that have one role, as one event. An engine's kernels nearly all change the role, and then they
/// are the events themselves, which saves most of the memory.
class RoleModel : public TrackModel {
public:
    RoleModel(const Timeline& timeline, RankId rank)
        : TrackModel(timeline, {.rank = rank}, {.isNamed = false, .counted = TrackStyle::Never}),
          m_ops(m_trace.devices[rank].ops), m_layers(m_run.layers[rank]) {
        size_t joined = 0;
        size_t all = 0;
        forEachKernelWithRole(m_ops, m_layers, [&](EventId, bool startsRun) {
            joined += startsRun ? 0 : 1;
            ++all;
        });
        if (4 * joined > all)
            forEachKernelWithRole(m_ops, m_layers, [this](EventId op, bool startsRun) { join(op, startsRun); });
    }

    /// Of kernels that overlap, the first is shown.
    Row row() const {
        Column<EventId> members;
        for (EventId run; run < m_runs.size(); ++run)
            members.append(run);
        if (m_runs.empty()) {
            forEachKernelWithRole(m_ops, m_layers, [&](EventId op, bool) {
                if (members.empty() || m_ops.end[members.back()] <= m_ops.start[op])
                    members.append(op);
            });
        }
        return {events(), members};
    }

    const Events& events() const override { return m_runs.empty() ? m_ops : m_runs; }
    QString label(EventId event) const override { return roleKey(roleOf(event)); }
    std::optional<Role> role(EventId event) const override { return roleOf(event); }
    std::optional<Hue> hue(EventId event) const override { return roleOf(event); }

    void addBriefFacts(EventId event, Facts& facts) const override {
        facts.push_back({QT_TRANSLATE_NOOP("nsx", "What it is"), translated(roleTitle(roleOf(event)))});
        addKernelTime(m_ops, kernelsOf(event).first, kernelsOf(event).last, facts);
    }

private:
    struct Kernels {
        EventId first;
        EventId last;
    };
    Kernels kernelsOf(EventId event) const { return m_runs.empty() ? Kernels{event, event.next()} : m_kernels[event]; }
    Role roleOf(EventId event) const { return m_layers.roles[kernelsOf(event).first]; }

    /// A run also takes in the wait for its first launch, unless that is a stall. A lone short kernel could not be
    /// seen.
    void join(EventId op, bool startsRun) {
        if (startsRun) {
            const Nanos before = m_runs.empty() ? m_ops.start[op] : m_runs.end.back();
            const Nanos start = m_ops.start[op] - before < thresholds::kDispatchTime ? before : m_ops.start[op];
            m_runs.append({start, start}, kNoName);
            m_kernels.append({op, op});
        }
        m_runs.end.setBack(std::max(m_runs.end.back(), m_ops.end[op]));
        m_kernels.back().last = op.next();
    }

    const Operations& m_ops;
    const RankLayers& m_layers;
    Events m_runs;
    Column<Kernels> m_kernels;
};

} // namespace

void addLayerLanes(LaneBuilder& builder) {
    const std::optional<RankId> rank = builder.group.rank;
    if (!rank || *rank >= builder.trace.rankCount)
        return;
    builder.beginLane("layers", QT_TR_NOOP("Layers"));
    builder.addAll(builder.make<LayerModel>(*rank));
    if (!builder.run.layers[*rank].hasRoles())
        return;
    builder.beginLane("roles", QT_TR_NOOP("Roles"));
    const auto& roles = builder.make<RoleModel>(*rank);
    std::vector<Row> rows;
    rows.push_back(roles.row());
    builder.addRows(roles, std::move(rows));
}

} // namespace nsx
