#include "core/tables/sweep/sweep_table.h"

#include "core/compare/sweep/series.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

constexpr std::array<std::pair<const char*, const char*>, kStepClassCount> kClassColumns = {
    {{"decode_ms", QT_TR_NOOP("Decode step")},
     {"prefill_ms", QT_TR_NOOP("Prefill")},
     {"mixed_ms", QT_TR_NOOP("Mixed step")},
     {"unclassed_ms", QT_TR_NOOP("Step")},
     {"other_ms", QT_TR_NOOP("Other step")}}};

Cell textOrNothing(const QString& prose) {
    return prose.isEmpty() ? Cell() : Cell(withoutBackticks(prose));
}

std::vector<TableColumn> sweepColumns(const Sweep& sweep) {
    const auto hasOtherGpus = [](const Row& row) { return row.gpus() > row.run.ranks; };
    const bool hasSeveral =
        std::any_of(sweep.rows.begin(), sweep.rows.end(), [](const Row& row) { return row.gpus() > 1; });
    const bool showsGpus = std::any_of(sweep.rows.begin(), sweep.rows.end(), hasOtherGpus);
    std::vector<TableColumn> columns = {{"name", QT_TR_NOOP("Run"), Unit::Name},
                                        {nullptr, QT_TR_NOOP("Note"), Unit::Label},
                                        {"ranks", QT_TR_NOOP("Ranks"), Unit::Id},
                                        {nullptr, showsGpus ? QT_TR_NOOP("GPUs") : nullptr, Unit::Id},
                                        {nullptr, kClassColumns[size_t(sweep.kind)].second, Unit::Ms},
                                        {"step_ms", nullptr, Unit::Ms}};
    for (size_t kind = 0; kind < kStepClassCount; ++kind)
        columns.push_back({nullptr, StepClass(kind) == sweep.kind ? nullptr : kClassColumns[kind].second, Unit::Ms});
    columns.insert(
        columns.end(),
        {{"tokens_per_s", hasSeveral ? QT_TR_NOOP("Tokens/s") : nullptr, Unit::Number},
         {"tokens_per_s_per_gpu", QT_TR_NOOP("Tokens/s a GPU"), Unit::Number},
         {nullptr, sweep.unit == Sweep::Unit::Sequences ? QT_TR_NOOP("Sequences/s a GPU") : nullptr, Unit::Number},
         {"speedup", QT_TR_NOOP("Speed-up"), Unit::Number},
         {"scaling_efficiency_pct", QT_TR_NOOP("Efficiency"), Unit::Percent},
         {nullptr, QT_TR_NOOP("Compute"), Unit::Percent},
         {nullptr, QT_TR_NOOP("Comm."), Unit::Percent},
         {nullptr, QT_TR_NOOP("Idle"), Unit::Percent},
         {"top_finding", nullptr, Unit::Text},
         {nullptr, QT_TR_NOOP("Top finding"), Unit::Label},
         {"compute_ms", nullptr, Unit::Ms},
         {"comm_wait_ms", nullptr, Unit::Ms},
         {"comm_transfer_ms", nullptr, Unit::Ms},
         {"copy_ms", nullptr, Unit::Ms},
         {"idle_ms", nullptr, Unit::Ms},
         {"settings", QT_TR_NOOP("Settings that differ"), Unit::Name},
         {"gpus", nullptr, Unit::Id},
         {"class", nullptr, Unit::Text},
         {"scaled_from", nullptr, Unit::Name},
         {"from_report", nullptr, Unit::Flag},
         {"error", nullptr, Unit::Text}});
    for (const auto& column : kClassColumns)
        columns.push_back({column.first, nullptr, Unit::Ms});
    return columns;
}

Cell noteOn(const Sweep& sweep, size_t place) {
    const RunSummary& run = sweep.rows[place].run;
    if (!run.isRead())
        return run.isWaiting() ? QT_TR_NOOP("to be read") : QT_TR_NOOP("not read");
    if (place == sweep.reference && sweep.fastest)
        return QT_TR_NOOP("reference");
    return run.isFromReport ? QT_TR_NOOP("from a report") : Cell();
}

/// With `butShown`, the steps that already have a column are left out.
void addClassSteps(std::vector<Cell>& cells, const Row& row, bool butShown) {
    const size_t first = cells.size();
    cells.resize(first + kStepClassCount);
    for (const RunSummary::Steps& steps : row.run.classes) {
        if (!butShown || !row.isRanked || steps.kind != row.steps.kind)
            cells[first + size_t(steps.kind)] = steps.times.mean;
    }
}

std::vector<Cell> sweepCells(const Sweep& sweep, size_t place) {
    const Row& row = sweep.rows[place];
    const RunSummary& run = row.run;
    const Budget& budget = row.steps.budget;
    const auto ofSteps = [&](const Cell& cell) { return row.hasSteps() ? cell : Cell(); };
    const auto shareOf = [&](Nanos time) { return ofSteps(percentOf(double(time), double(budget.total()))); };
    const bool isOfSweepsClass = row.isRanked || row.steps.kind == sweep.kind;
    std::vector<Cell> cells = {run.name,
                               noteOn(sweep, place),
                               run.isRead() ? Cell(run.ranks) : Cell(),
                               row.job.gpus,
                               isOfSweepsClass ? ofSteps(row.step()) : Cell(),
                               ofSteps(row.step())};
    addClassSteps(cells, row, true);
    cells.insert(cells.end(),
                 {row.tokensASecond(), row.tokensASecondAGpu(), row.yield, row.speedup, row.efficiencyPercent,
                  shareOf(budget.compute()), shareOf(budget.comm()), shareOf(budget.idle()),
                  run.findings.empty() ? Cell() : Cell(run.findings.front().kind),
                  textOrNothing(run.findings.empty() ? run.error + run.headline : run.findings.front().title)});
    for (const StepShare& share : kStepShares)
        cells.push_back(ofSteps(row.steps.aStep(budget.sum(share.isIncluded))));
    cells.insert(cells.end(),
                 {textOrNothing(settingsText(row.settings)), row.job.gpus, ofSteps(stepClassKey(row.steps.kind)),
                  row.efficiencyPercent ? Cell(sweep.rows[row.scaledFrom].run.name) : Cell(), run.isFromReport,
                  textOrNothing(run.error)});
    addClassSteps(cells, row, false);
    return cells;
}

} // namespace

Table sweepTable(const Sweep& sweep) {
    Table table = {sweepColumns(sweep)};
    for (size_t i = 0; i < sweep.rows.size(); ++i)
        table.add({sweepCells(sweep, i)});
    return table;
}

std::pair<Table, Table> splitForPage(const Table& table) {
    std::pair halves(table, table);
    const size_t step = table.columnOf("step_ms");
    const size_t efficiency = table.columnOf("scaling_efficiency_pct");
    for (size_t column = 1; column < table.columns.size(); ++column) {
        const bool isOtherClass = column > step && column <= step + kStepClassCount;
        const bool isShare = column > efficiency && table.columns[column].unit == Unit::Percent;
        const bool isDetail = isOtherClass || isShare || column == table.columnOf("settings");
        (isDetail ? halves.first : halves.second).columns[column].title = nullptr;
    }
    return halves;
}

} // namespace nsx
