#include "core/analysis/stats/range_stats.h"
#include "core/analysis/stats/range_tree.h"
#include "core/base/containers/largest.h"
#include "core/base/format.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

const RangeStats& rangesOf(const TableInput& input) {
    return input.once([&] { return rangeStats(input.trace, input.spans, kMostRows); });
}

using Amount = RangeStats::Amount;
using Entry = RangeStats::Entry;

Message noRanges(const TableInput& input) {
    return Message::tr("No %1 ranges. %2").with(input.trace.source->rangeWord(), input.trace.remedy(Missing::Ranges));
}

/// Ties go by the text, since a range's NameId depends on the order of the export's rows.
Largest<NameId> largestNames(const Trace& trace, const RangeStats& stats, Amount Entry::*amount) {
    Largest<NameId> names(kMostRows, [&trace](NameId a, NameId b) { return trace.names[a] < trace.names[b]; });
    for (NameId name; name < stats.byName.size(); ++name) {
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
    for (NameId name; name < stats.byName.size(); ++name) {
        if (const Entry& entry = stats.byName[name]; entry.ranges.count + entry.kernels.count > 0)
            phases[size_t(map.match(trace.names.text(name)).value_or(map.labels().size()))].second.add(entry);
    }
    return phases;
}

Phases phasesBySteps(const TableInput& input) {
    Phases phases;
    for (const StepClass kind : {StepClass::Prefill, StepClass::Decode, StepClass::Mixed}) {
        Entry& entry = phases.emplace_back(stepClassKey(kind), Entry()).second;
        for (const Step& step : input.run.steps.list) {
            if (step.kind == kind && input.analysis.choice.kind.value_or(kind) == kind &&
                overlapWith(input.spans, {step.span.start, step.span.start + 1}) > 0)
                entry.add({{int64_t(step.shares.size()), step.budget.total()},
                           {step.kernels, step.budget.compute() + step.budget.comm()}});
        }
    }
    return phases;
}

Table rangeTable(const TableInput& input) {
    const Trace& trace = input.trace;
    const RangeStats& stats = rangesOf(input);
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
        table.note = noRanges(input);
    return table;
}

Table rangeKernelTable(const TableInput& input) {
    const Trace& trace = input.trace;
    const RangeStats& stats = rangesOf(input);
    Table table = {{{"range_name", QT_TR_NOOP("Innermost range"), Unit::Name},
                    {"kernel_count", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"total_kernel_time_ns", nullptr, Unit::Ns},
                    {"total_kernel_time_ms", QT_TR_NOOP("Kernel time"), Unit::Ms},
                    {"avg_kernel_duration_us", QT_TR_NOOP("Mean"), Unit::Us},
                    {"pct_of_total_kernel_time", QT_TR_NOOP("Share"), Unit::Percent}}};
    Cell& coverage = table.figures.emplace_back("coverage_pct", Cell()).second;
    if (!input.options.hasNvtxKernelMap)
        return table;
    double all = 0;
    double inRanges = 0;
    for (const auto& time : stats.coverage) {
        all += double(time.first);
        inRanges += double(time.second);
    }
    coverage = all > 0 ? percentOf(inRanges, all) : nvtxCoveragePercent(input.trace, input.spans);
    Largest<NameId> names = largestNames(trace, stats, &Entry::kernels);
    for (const NameId name : names.take()) {
        const Amount kernels = stats.byName[name].kernels;
        table.add({{trace.names.text(name), kernels.count, kernels.time, kernels.time, meanOf(kernels),
                    percentOf(double(kernels.time), all)}});
    }
    table.noteLimit(names.offered());
    if (!table.rows.empty())
        table.lead = fill("%1 of kernel time was launched inside a range:", formatPercent(coverage.number()));
    return table;
}

Table rangesByPidTable(const TableInput& input) {
    const RangeStats& stats = rangesOf(input);
    Table table = {{{"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"range_name", QT_TR_NOOP("Range"), Unit::Name},
                    {"nvtx_count", QT_TR_NOOP("Count"), Unit::Count},
                    {"nvtx_total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
                    {"attributed_kernel_time_ms", QT_TR_NOOP("Kernel time"), Unit::Ms},
                    {"attributed_kernel_count", QT_TR_NOOP("Kernels"), Unit::Count},
                    {"pid_attribution_coverage_pct", nullptr, Unit::Percent}}};
    const auto ifMapped = [&](const Cell& cell) { return input.options.hasNvtxKernelMap ? cell : Cell(); };
    for (const auto& [process, name, entry] : stats.largestByProcess) {
        const auto [all, covered] = stats.coverage[process];
        table.add({{input.trace.processes[process].pid, input.trace.names.text(name), entry.ranges.count,
                    entry.ranges.time, ifMapped(entry.kernels.time), ifMapped(entry.kernels.count),
                    ifMapped(percentOf(double(covered), double(all)))}});
    }
    table.noteLimit(stats.processRows);
    return table;
}

/// By the phase map or, without one, by the classes of steps. The first two are cuts of the third.
struct PhaseTables {
    Table ranges;
    Table kernels;
    Table split;
};

PhaseTables phaseTables(const TableInput& input) {
    const ReportOptions& options = input.options;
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
        options.phaseMap ? phasesByMap(input.trace, rangesOf(input), *options.phaseMap) : phasesBySteps(input);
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
                ? noRanges(input)
                : Message::tr(
                      "Nested ranges each count their own time. A kernel goes to the phase of its innermost range.");
    else
        tables.split.note =
            tables.split.rows.empty()
                ? Message::tr("No phases. Name them with `--phase-map FILE`.")
                : Message::tr("The classes of steps, on the GPU's clock. `--phase-map FILE` names other phases.");
    return tables;
}

template <Table PhaseTables::*which>
Table phaseTable(const TableInput& input) {
    return input.once([&] { return phaseTables(input); }).*which;
}

Table rangeTreeTable(const TableInput& input) {
    const std::optional<RankId> rank = input.rank;
    Table table = {{{"range_family", QT_TR_NOOP("Range"), Unit::Name},
                    {"count", QT_TR_NOOP("Count"), Unit::Count},
                    {"host_ms", QT_TR_NOOP("Host"), Unit::Ms},
                    {"host_self_ms", QT_TR_NOOP("Host, self"), Unit::Ms},
                    {"gpu_ms", QT_TR_NOOP("GPU"), Unit::Ms, true},
                    {"gpu_self_ms", QT_TR_NOOP("GPU, self"), Unit::Ms}}};
    const std::vector<RangeNode> nodes = rangeTree(input.analysis, rank);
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
        const QString family = input.run.traits.families().text(node.family);
        pushChildren(index, table.add({{family, node.count, node.host, node.hostSelf, node.gpu, node.gpuSelf},
                                       {.by = EventFilter::Family, .text = family, .rank = rank},
                                       {},
                                       parent}));
    }
    table.noteLimit(kept.offered());
    if (table.rows.empty())
        table.note = noRanges(input);
    return table;
}

} // namespace

TableSpecs rangeTables() {
    return {
        {.key = "range_tree",
         .build = rangeTreeTable,
         .scope = TableScope::Window,
         .window = {QT_TR_NOOP("Ranges"), QT_TR_NOOP("Tree of families"), hasRanges, true}},
        {.key = "nvtx_ranges",
         .build = rangeTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/nvtx/ranges", TableSpec::InJson::RowsAndNote},
         .report = {"NVTX ranges", 8, "tables/nvtx_ranges.csv"},
         .window = {QT_TR_NOOP("Ranges"), QT_TR_NOOP("By name"), hasRanges}},
        {.key = "nvtx_kernel_time",
         .build = rangeKernelTable,
         .scope = TableScope::Capture,
         .json = {"/metrics/nvtx_kernel_time/ranges", TableSpec::InJson::RowsAndNote},
         .report = {"NVTX ranges", 6, "report.json"}},
        {.key = "nvtx_by_pid",
         .build = rangesByPidTable,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .json = {"/metrics/by_pid/nvtx/ranges", TableSpec::InJson::RowsAndNote}},
        {.key = "nvtx_phases",
         .build = phaseTable<&PhaseTables::ranges>,
         .scope = TableScope::Capture,
         .json = {"/metrics/nvtx_phases/phases"}},
        {.key = "nvtx_kernel_phases",
         .build = phaseTable<&PhaseTables::kernels>,
         .scope = TableScope::Capture,
         .json = {"/metrics/nvtx_kernel_phases/phases"}},
        {.key = "phase_split",
         .build = phaseTable<&PhaseTables::split>,
         .scope = TableScope::Capture,
         .hasCsv = true,
         .report = {"Phases", 12, "tables/phase_split.csv"},
         .window = {QT_TR_NOOP("Ranges"), QT_TR_NOOP("Phases"), hasRanges}},
    };
}

} // namespace nsx
