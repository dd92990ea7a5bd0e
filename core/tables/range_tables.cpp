#include "core/tables/range_tables.h"

#include "core/base/format.h"
#include "core/base/largest.h"

namespace nsx {
namespace {

using Amount = RangeStats::Amount;
using Entry = RangeStats::Entry;

const Message kNoRanges = Message::tr("No NVTX ranges. Add some, and capture with `--trace=cuda,nvtx`.");

/// Ties go by the text, since a range's NameId depends on the order of the export's rows.
Largest<NameId> largestNames(const Trace& trace, const RangeStats& stats, Amount Entry::*amount) {
    Largest<NameId> names(kMostRows, [&trace](NameId a, NameId b) { return trace.names[a] < trace.names[b]; });
    for (NameId name = 0; name < stats.byName.size(); ++name) {
        if ((stats.byName[name].*amount).count > 0)
            names.offer((stats.byName[name].*amount).time, name);
    }
    return names;
}

double meanOf(Amount amount) {
    return ratio(double(amount.time), double(amount.count));
}

using Phases = std::vector<std::pair<QString, Entry>>;

Phases phasesByMap(const Trace& trace, const RangeStats& stats, const PatternMap& map) {
    Phases phases;
    for (const QString& label : map.labels() + QStringList("unmapped"))
        phases.emplace_back(label, Entry());
    for (NameId name = 0; name < stats.byName.size(); ++name) {
        if (const Entry& entry = stats.byName[name]; entry.ranges.count + entry.kernels.count > 0)
            phases[size_t(map.match(trace.names.text(name)).value_or(map.labels().size()))].second.add(entry);
    }
    return phases;
}

Phases phasesBySteps(const Analysis& analysis) {
    Phases phases;
    for (const StepClass kind : {StepClass::Prefill, StepClass::Decode, StepClass::Mixed}) {
        Entry& entry = phases.emplace_back(stepClassKey(kind), Entry()).second;
        for (const Step& step : analysis.run->steps.list) {
            if (step.kind == kind && analysis.referenceSpans().front().contains(step.span.start))
                entry.add({{int64_t(step.shares.size()), step.budget.total()},
                           {step.kernels, step.budget.compute() + step.budget.comm()}});
        }
    }
    return phases;
}

} // namespace

Table rangeTable(const Trace& trace, const RangeStats& stats) {
    Table table = {{{"range_name", QT_TR_NOOP("Range"), Unit::Name},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms, true},
                    {"avg_duration_us", QT_TR_NOOP("Mean"), Unit::Us}}};
    Largest<NameId> names = largestNames(trace, stats, &Entry::ranges);
    for (const NameId name : names.take()) {
        const Amount ranges = stats.byName[name].ranges;
        table.add({{trace.names.text(name), ranges.count, ranges.time, meanOf(ranges)},
                   {EventFilter::Name, trace.names.text(name)}});
    }
    table.noteLimit(names.offered());
    if (table.rows.empty())
        table.note = kNoRanges;
    return table;
}

Table rangeKernelTable(const Trace& trace, const RangeStats& stats) {
    Table table = {{{"range_name", QT_TR_NOOP("Innermost range"), Unit::Name},
                    {"kernel_count", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"total_kernel_time_ns", nullptr, Unit::Ns},
                    {"total_kernel_time_ms", QT_TR_NOOP("Kernel time"), Unit::Ms},
                    {"avg_kernel_duration_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"pct_of_total_kernel_time", QT_TR_NOOP("Share"), Unit::Percent}}};
    double all = 0;
    for (const auto& time : stats.coverage)
        all += double(time.first);
    Largest<NameId> names = largestNames(trace, stats, &Entry::kernels);
    for (const NameId name : names.take()) {
        const Amount kernels = stats.byName[name].kernels;
        table.add({{trace.names.text(name), kernels.count, kernels.time, kernels.time, meanOf(kernels),
                    percentOf(double(kernels.time), all)}});
    }
    table.noteLimit(names.offered());
    return table;
}

Table rangesByPidTable(const Trace& trace, const RangeStats& stats, const ReportOptions& options) {
    Table table = {{{"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"range_name", QT_TR_NOOP("Range"), Unit::Name},
                    {"nvtx_count", QT_TR_NOOP("Count"), Unit::Count},
                    {"nvtx_total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"attributed_kernel_time_ms", QT_TR_NOOP("Kernel time"), Unit::Ms},
                    {"attributed_kernel_count", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"pid_attribution_coverage_pct", nullptr, Unit::Percent}}};
    const auto ifMapped = [&](const Cell& cell) { return options.hasNvtxKernelMap ? cell : Cell(); };
    for (const auto& [process, name, entry] : stats.largestByProcess) {
        const auto [all, covered] = stats.coverage[process];
        table.add({{trace.processes[process].pid, trace.names.text(name), entry.ranges.count, entry.ranges.time,
                    ifMapped(entry.kernels.time), ifMapped(entry.kernels.count),
                    ifMapped(percentOf(double(covered), double(all)))}});
    }
    table.noteLimit(stats.processRows);
    return table;
}

PhaseTables phaseTables(const Analysis& analysis, const RangeStats& stats, const ReportOptions& options) {
    const TableColumn phase = {"phase", QT_TR_NOOP("Phase"), Unit::Name};
    const TableColumn time = {"total_time_ms", QT_TR_NOOP("Time"), Unit::Ms};
    const TableColumn timeShare = {"pct_of_nvtx_total", QT_TR_NOOP("Share"), Unit::Percent};
    const TableColumn kernelTime = {"total_kernel_time_ms", QT_TR_NOOP("Kernel time"), Unit::Ms};
    const TableColumn kernelShare = {"pct_of_attributed_kernel_time", QT_TR_NOOP("Share of kernel time"), Unit::Percent,
                                     true};
    PhaseTables tables = {{{phase, time, timeShare}},
                          {{phase, kernelTime, kernelShare}},
                          {{phase, time, timeShare, kernelTime, kernelShare}}};

    Phases phases =
        options.phaseMap ? phasesByMap(analysis.trace(), stats, *options.phaseMap) : phasesBySteps(analysis);
    std::stable_sort(phases.begin(), phases.end(),
                     [](auto& a, auto& b) { return a.second.ranges.time > b.second.ranges.time; });
    Entry all;
    for (const auto& one : phases)
        all.add(one.second);
    for (const auto& [name, entry] : phases) {
        const double share = percentOf(double(entry.ranges.time), double(all.ranges.time));
        const bool hasKernels = options.hasNvtxKernelMap && entry.kernels.count > 0;
        const Cell ofKernels = hasKernels ? Cell(entry.kernels.time) : Cell();
        const Cell shareOfKernels =
            hasKernels ? Cell(percentOf(double(entry.kernels.time), double(all.kernels.time))) : Cell();
        if (entry.ranges.count > 0)
            tables.ranges.add({{name, entry.ranges.time, share}});
        if (hasKernels)
            tables.kernels.add({{name, ofKernels, shareOfKernels}});
        if (entry.ranges.count > 0 || hasKernels)
            tables.split.add({{name, entry.ranges.time, share, ofKernels, shareOfKernels}});
    }
    if (options.phaseMap)
        tables.split.note =
            tables.split.rows.empty()
                ? kNoRanges
                : Message::tr(
                      "Nested ranges each count their own time. A kernel goes to the phase of its innermost range.");
    else
        tables.split.note =
            tables.split.rows.empty()
                ? Message::tr("No phases. Name them with `--phase-map FILE`.")
                : Message::tr("The classes of steps, on the GPU's clock. `--phase-map FILE` names other phases.");
    return tables;
}

Table rangeTreeTable(const Analysis& analysis, std::optional<Index> rank) {
    Table table = {{{"range_family", QT_TR_NOOP("Range"), Unit::Name},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"host_ms", QT_TR_NOOP("Host"), Unit::Ms},
                    {"host_self_ms", QT_TR_NOOP("Host, self"), Unit::Ms},
                    {"gpu_ms", QT_TR_NOOP("GPU"), Unit::Ms, true},
                    {"gpu_self_ms", QT_TR_NOOP("GPU, self"), Unit::Ms}}};
    const std::vector<RangeNode> nodes = rangeTree(analysis, rank);
    // A parent is never lighter than its child and comes before it, so it is kept whenever the child is.
    Largest<Index> kept(2 * kMostRows);
    for (Index node = 0; node < nodes.size(); ++node) {
        if (const Nanos weight = nodes[node].host + nodes[node].gpu; weight > 0)
            kept.offer(weight, node);
    }
    std::multimap<Index, Index> children;
    for (const Index node : kept.take())
        children.emplace(nodes[node].parent, node);
    std::vector<std::pair<Index, std::optional<size_t>>> pending;
    const auto pushChildren = [&](Index parent, std::optional<size_t> row) {
        const auto [first, last] = children.equal_range(parent);
        for (auto child = last; child != first;)
            pending.emplace_back((--child)->second, row);
    };
    for (pushChildren(kNone, {}); !pending.empty();) {
        const auto [index, parent] = pending.back();
        pending.pop_back();
        const RangeNode& node = nodes[index];
        const QString family = analysis.run->traits.families().text(node.family);
        pushChildren(index, table.add({{family, node.count, node.host, node.hostSelf, node.gpu, node.gpuSelf},
                                       {.by = EventFilter::Family, .text = family, .rank = rank},
                                       {},
                                       parent}));
    }
    table.noteLimit(kept.offered());
    if (table.rows.empty())
        table.note = kNoRanges;
    return table;
}

} // namespace nsx
