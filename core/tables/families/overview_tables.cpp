#include "core/analysis/replay/replay.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/base/format.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

QString spreadOf(const Durations& durations) {
    const Histogram histogram = durations.histogram(12);
    const int64_t tallest = *std::max_element(histogram.counts.begin(), histogram.counts.end());
    QString digits;
    for (const int64_t count : histogram.counts)
        digits += QString::number((9 * count + tallest - 1) / tallest);
    return digits;
}

const char* mainStepTitle(const Analysis& analysis) {
    switch (analysis.classes.empty() ? StepClass::Common : analysis.classes.front().kind) {
    case StepClass::Decode: return QT_TR_NOOP("Per decode step");
    case StepClass::Prefill: return QT_TR_NOOP("Per prefill");
    case StepClass::Mixed: return QT_TR_NOOP("Per mixed step");
    case StepClass::Other: return QT_TR_NOOP("Per unusual step");
    case StepClass::Common: break;
    }
    return QT_TR_NOOP("Per step");
}

/// One kernel may serve several products. The commonest role comes first.
Cell rolesOf(const ByRole<int64_t>* counts) {
    if (!counts)
        return {};
    std::array<Role, kRoleCount> roles = kRoles;
    std::stable_sort(roles.begin(), roles.end(), [&](Role a, Role b) { return (*counts)[a] > (*counts)[b]; });
    QStringList keys;
    for (size_t i = 0; i < 2 && (*counts)[roles[i]] > 0; ++i)
        keys << roleKey(roles[i]);
    return keys.join(", ") + ((*counts)[roles[2]] > 0 ? ", …" : "");
}

TableRow hotspotRow(const TableInput& input, HotspotGrouping grouping, uint64_t key) {
    const Run& run = input.run;
    if (grouping == HotspotGrouping::Role)
        return {.cells = {roleKey(Role(key))}, .events = EventFilter::ofRole(Role(key)), .role = Role(key)};
    if (grouping == HotspotGrouping::Kernel) {
        const QString name = run.trace.names.text(NameId(key));
        const Part category = run.traits.category(NameId(key));
        const auto& roles = input.once([&] { return rolesByKernel(input.analysis); });
        return {{name, rolesOf(roles.find(key)), categoryTitle(category)}, {EventFilter::Name, name}, category};
    }
    if (grouping == HotspotGrouping::Category)
        return {{categoryTitle(Part(key))}, EventFilter::category(Part(key)), Part(key)};
    if (key == kNoFamily)
        return {{"(in no range)"}};
    const QString family = run.traits.families().text(FamilyId(key));
    return {{family}, {EventFilter::Family, family}};
}

/// Each rank's five budget parts, as shares of its time.
Table rankTable(const TableInput& input) {
    Table table = {{{"rank", QT_TR_NOOP("Rank"), Unit::Id},
                    {"gpu", QT_TR_NOOP("GPU"), Unit::Id},
                    {"pid", QT_TR_NOOP("Process"), Unit::Id},
                    {"total_ms", QT_TR_NOOP("Time"), Unit::Ms},
                    {"compute_pct", QT_TR_NOOP("Compute"), Unit::Percent},
                    {"comm_wait_pct", QT_TR_NOOP("Waiting"), Unit::Percent},
                    {"comm_transfer_pct", QT_TR_NOOP("Transfer"), Unit::Percent},
                    {"copy_pct", QT_TR_NOOP("Copies"), Unit::Percent},
                    {"idle_pct", QT_TR_NOOP("Idle"), Unit::Percent}}};
    const Trace& trace = input.trace;
    for (RankId i; i < trace.rankCount; ++i) {
        const Rank& rank = trace.devices[i];
        const Budget& budget = input.analysis.budgets[i];
        const auto share = [&](Nanos time) { return percentOf(double(time), double(budget.total())); };
        table.add({{rank.number, rank.gpu.id, trace.pidOf(rank), budget.total(), share(budget.compute()),
                    share(budget[Part::CommWait]), share(budget[Part::CommTransfer]), share(budget[Part::Copy]),
                    share(budget.idle())}});
    }
    return table;
}

/// The mean rank's budget: compute opens into categories, and idle into causes.
Table budgetTable(const TableInput& input) {
    const Analysis& analysis = input.analysis;
    Table table = {{{"part", QT_TR_NOOP("Part"), Unit::Label},
                    {"pct", QT_TR_NOOP("Share"), Unit::Percent, true},
                    {"time_ms", QT_TR_NOOP("Time"), Unit::Ms},
                    {"step_ms", mainStepTitle(analysis), Unit::Ms}}};
    const ClassStats* main = analysis.mainClass();
    const Budget& budget = analysis.total;
    const auto cells = [&](const char* title, const auto& timeIn) -> std::vector<Cell> {
        const auto time = double(timeIn(budget));
        return {title, percentOf(time, double(budget.total())), analysis.perWorker(time),
                main ? Cell(main->aStep(timeIn(main->budget))) : Cell()};
    };
    const auto addGroup = [&](const char* title, bool (*isIncluded)(Part)) {
        const std::vector<Part> parts = budget.largest(isIncluded);
        std::optional<size_t> parent;
        if (title && !parts.empty())
            parent = table.add({cells(title, [&](const Budget& b) { return b.sum(isIncluded); })});
        for (const Part part : parts)
            table.add({cells(partTitle(part), [part](const Budget& b) { return b[part]; }), EventFilter::category(part),
                       part, parent});
    };
    addGroup(QT_TR_NOOP("Compute"), isCompute);
    addGroup(nullptr, [](Part part) { return !isCompute(part) && !isIdle(part); });
    addGroup(QT_TR_NOOP("Idle"), isIdle);
    if (table.rows.empty())
        table.note = Message::tr("No GPU time to account for.");
    return table;
}

/// A column of zeros would look like a fault of ours.
bool isOffThePath(const Table& hotspots) {
    double onPath = 0;
    double all = 0;
    for (const TableRow& row : hotspots.rows) {
        onPath += row.cells[hotspots.columnOf("critical_path_ms")].number();
        all += row.cells[hotspots.columnOf("step_ms")].number();
    }
    return 10 * onPath < all;
}

template <HotspotGrouping grouping>
Table hotspotTable(const TableInput& input) {
    Table table;
    if (grouping == HotspotGrouping::Kernel)
        table.columns.push_back({"kernel_name", QT_TR_NOOP("Kernel"), Unit::Kernel});
    if (grouping == HotspotGrouping::Kernel || grouping == HotspotGrouping::Role)
        table.columns.push_back({"role", QT_TR_NOOP("Role"), Unit::Text});
    if (grouping == HotspotGrouping::Range)
        table.columns.push_back({"range_family", QT_TR_NOOP("Innermost range"), Unit::Name});
    else if (grouping != HotspotGrouping::Role)
        table.columns.push_back({"category", QT_TR_NOOP("Category"), Unit::Label});
    table.columns.insert(
        table.columns.end(),
        {{"pct_kernel_time", QT_TR_NOOP("Share of kernel time"), Unit::Percent, true},
         {"step_ms", mainStepTitle(input.analysis), Unit::Ms},
         {"critical_path_ms", input.analysis.replay->isSound() ? QT_TR_NOOP("On the path") : nullptr, Unit::Ms},
         {"total_time_ms", QT_TR_NOOP("Total"), Unit::Ms},
         {"call_count", QT_TR_NOOP("Calls"), Unit::Count},
         {"median_us", QT_TR_NOOP("Median"), Unit::Us},
         {"p99_us", QT_TR_NOOP("p99"), Unit::Us},
         {nullptr, QT_TR_NOOP("Spread"), Unit::Spread}});

    const Analysis& analysis = input.analysis;
    // The role says more, and both would leave a kernel's name no room.
    if (grouping == HotspotGrouping::Kernel && hasRoles(analysis))
        table.columns[table.columnOf("category")].title = nullptr;
    if (grouping == HotspotGrouping::Role && !hasRoles(analysis)) {
        table.note = Message::tr("No roles: these steps do not show a transformer's layers.");
        return table;
    }
    const Hotspots hotspots = findHotspots(input.run, analysis.spans, grouping, input.rank);
    const ClassStats* main = analysis.mainClass();
    std::optional<Groups<Totals>> ofMain;
    if (main && main->spans != analysis.spans)
        ofMain = hotspotTotals(input.run, main->spans, grouping, input.rank);
    const auto inAStep = [&](uint64_t key, Nanos inWindow) -> Cell {
        const Nanos time = ofMain ? (*ofMain)[key].total : inWindow;
        return !main ? Cell() : Cell(input.rank ? double(time) / double(main->steps.size()) : main->aStep(time));
    };
    Groups<double> onPath = timeOnPath(analysis, grouping, input.rank);
    for (const auto* entry : hotspots.groups.largest(totalOf, kMostRows)) {
        const Durations& durations = entry->value;
        TableRow row = hotspotRow(input, grouping, entry->key);
        row.events.rank = input.rank;
        row.cells.insert(row.cells.end(),
                         {percentOf(double(totalOf(durations)), double(hotspots.total)),
                          inAStep(entry->key, totalOf(durations)),
                          analysis.replay->isSound() ? Cell(onPath[entry->key]) : Cell(), totalOf(durations),
                          durations.totals().count, durations.median(), durations.percentile(99), spreadOf(durations)});
        table.add(std::move(row));
    }
    table.noteLimit(hotspots.groups.size());
    if (analysis.replay->isSound() && !input.rank && isOffThePath(table))
        table.note =
            (table.note.isEmpty()
                 ? Message::tr("Hardly any kernel is on the path: the step waits for something else.")
                 : Message::tr("%1 Hardly any is on the path: the step waits for something else.").with(table.note));
    if (table.rows.empty())
        table.note = Message::tr("No kernels in the analysis window.");
    return table;
}

Table largerParts(const Table& table, const Analysis&) {
    return table.withoutCrumbs(table.columnOf("pct"));
}

} // namespace

TableSpecs overviewTables() {
    return {
        {.key = "hotspots_by_kernel",
         .build = hotspotTable<HotspotGrouping::Kernel>,
         .scope = TableScope::Window,
         .report = {"Hotspots", 8},
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("By kernel"), hasKernels, true}},
        {.key = "hotspots_by_category",
         .build = hotspotTable<HotspotGrouping::Category>,
         .scope = TableScope::Window,
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("By category"), hasKernels, true}},
        {.key = "hotspots_by_role",
         .build = hotspotTable<HotspotGrouping::Role>,
         .scope = TableScope::Window,
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("By role"), hasRoles, true}},
        {.key = "hotspots_by_range",
         .build = hotspotTable<HotspotGrouping::Range>,
         .scope = TableScope::Window,
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("By range"), hasLabelledKernels, true}},
        {.key = "budget",
         .build = budgetTable,
         .scope = TableScope::Window,
         .report = {.section = "Where the time goes", .excerpt = largerParts},
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("Time budget"), hasKernels}},
        {.key = "ranks",
         .build = rankTable,
         .scope = TableScope::Window,
         .report = {"Where the time goes", 64, "report.json", ifSeveralRows}},
    };
}

} // namespace nsx
