#include "core/tables/families/replay_tables.h"

#include "core/analysis/replay/replay.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

Cell limitOf(const Prediction& prediction) {
    return !prediction.step                     ? Cell()
           : prediction.limitingRange.isEmpty() ? Cell(pathTitle(prediction.limit))
                                                : Cell(prediction.limitingRange);
}

Table criticalPathTable(const TableInput& input) {
    const Replay& replay = *input.analysis.replay;
    const auto& entries = replay.path.entries;
    const bool hasRange =
        std::any_of(entries.begin(), entries.end(), [](auto& entry) { return entry.family != kNoFamily; });
    Table table = {{{"part", nullptr, Unit::Text},
                    {nullptr, QT_TR_NOOP("Part"), Unit::Label},
                    {"subject", hasRange ? QT_TR_NOOP("In range") : nullptr, Unit::Name},
                    {"rank", input.run.workers.size() > 1 ? QT_TR_NOOP("Rank") : nullptr, Unit::Id},
                    {"pct", QT_TR_NOOP("Share"), Unit::Percent, true},
                    {"ms", QT_TR_NOOP("A step"), Unit::Ms}}};
    for (const CriticalPath::Entry& entry : entries) {
        const QString family = input.run.traits.families().text(entry.family);
        table.add({{partKey(entry.part), pathTitle(entry.part), family.isEmpty() ? Cell() : Cell(family),
                    entry.rank ? Cell(input.trace.devices[*entry.rank].number) : Cell(),
                    percentOf(entry.time, input.analysis.classes.front().mean), entry.time},
                   family.isEmpty() ? EventFilter::category(entry.part) : EventFilter{EventFilter::Family, family},
                   entry.part});
    }
    table.note = replay.refusal;
    return table;
}

Table longestOnPath(const Table& table, const Analysis& analysis) {
    Table excerpt = table.withoutCrumbs(table.columnOf("pct"));
    if (!table.rows.empty()) {
        excerpt.lead =
            fill("What %1 waits for, from its start to its end. Work that is not listed is hidden behind this. The "
                 "host can be on the path while the GPU is busy, so the shares differ from those above.%2",
                 aStepOf(analysis.classes.front().kind),
                 analysis.run->workers.size() > 1 ? " A rank is named where the path runs mostly through it." : "");
    }
    return excerpt;
}

} // namespace

Table planTable(const Explanation& explanation) {
    Table table = {{{"title", QT_TR_NOOP("What to mend"), Unit::Text},
                    {"what_if", QT_TR_NOOP("Edit"), Unit::Name},
                    {"step_ms", QT_TR_NOOP("Step after it"), Unit::Ms},
                    {"gain_ms", QT_TR_NOOP("Wins"), Unit::Ms, true},
                    {nullptr, QT_TR_NOOP("Then limited by"), Unit::Label},
                    {"limited_by", nullptr, Unit::Text},
                    {"is_bound", nullptr, Unit::Flag}}};
    std::optional<double> previous;
    for (const PlannedFix& fix : explanation.plan) {
        const double step = fix.after.step.value_or(fix.after.before);
        table.add(
            {{withoutBackticks(fix.title) + (fix.isBound ? " (at the very best)" : ""), textOf(fix.edits), step,
              previous.value_or(fix.after.before) - step, limitOf(fix.after), partKey(fix.after.limit), fix.isBound},
             {.text = textOf(fix.after.edits)}});
        previous = step;
    }
    const Replay& replay = *explanation.analysis.replay;
    if (table.rows.empty())
        table.note =
            replay.isSound() ? Message::tr("No fix that a finding suggests would shorten the step.") : replay.refusal;
    return table;
}

Table scenarioTable(const std::vector<Prediction>& predictions) {
    Table table = {{{"edits", QT_TR_NOOP("Edits"), Unit::Name},
                    {"step_ms", QT_TR_NOOP("Predicted step"), Unit::Ms, true},
                    {"change_ms", QT_TR_NOOP("Change"), Unit::Change},
                    {"speedup", QT_TR_NOOP("Speed-up"), Unit::Number},
                    {"limited_by", QT_TR_NOOP("Then limited by"), Unit::Label}}};
    for (const Prediction& one : predictions) {
        table.add({{textOf(one.edits), one.step, one.step ? Cell(*one.step - one.before) : Cell(),
                    one.step > 0 ? Cell(one.before / one.step.value_or(1)) : Cell(), limitOf(one)},
                   {.text = textOf(one.edits)}});
    }
    if (table.rows.empty())
        table.note = Message::tr("No scenario yet. Tick a fix, drag a factor or choose ranks above.");
    return table;
}

Table assumptionTable(const std::vector<Prediction>& predictions) {
    Table table = {{{"assumption", QT_TR_NOOP("Assumption"), Unit::Text}}};
    QStringList all;
    for (auto one = predictions.rbegin(); one != predictions.rend(); ++one)
        all += one->step ? one->assumptions : QStringList(one->refusal.english());
    all.removeDuplicates();
    for (const QString& assumption : all)
        table.add({{withoutBackticks(assumption)}});
    if (table.rows.empty())
        table.note = Message::tr("The scenarios assume nothing beyond the trace.");
    return table;
}

Table scalingTable(const Scaling& scaling) {
    const bool hasTokens = !scaling.points.empty() && scaling.points.front().tokensASecondAGpu;
    Table table = {{{"ranks", QT_TR_NOOP("Ranks"), Unit::Id},
                    {nullptr, QT_TR_NOOP("Source"), Unit::Label},
                    {"step_ms", QT_TR_NOOP("Step"), Unit::Ms, true},
                    {"speedup", QT_TR_NOOP("Speed-up"), Unit::Number},
                    {"efficiency_pct", QT_TR_NOOP("Efficiency"), Unit::Percent},
                    {"tokens_per_s_per_gpu", hasTokens ? QT_TR_NOOP("Tokens a second a GPU") : nullptr, Unit::Number},
                    {nullptr, QT_TR_NOOP("Limited by"), Unit::Label},
                    {"is_measured", nullptr, Unit::Flag}}};
    for (const Scaling::Point& point : scaling.points) {
        table.add({{point.ranks, point.isMeasured ? QT_TR_NOOP("measured") : QT_TR_NOOP("projected"), point.step,
                    point.speedup, point.efficiencyPercent, point.tokensASecondAGpu,
                    point.projection ? limitOf(*point.projection) : Cell(), point.isMeasured}});
    }
    table.note = !scaling.refusal.isEmpty() || hasTokens ? scaling.refusal
                                                         : Message::tr("`--tokens` would give the tokens a second.");
    return table;
}

TableSpecs replayTables() {
    return {
        {.key = "path",
         .build = criticalPathTable,
         .scope = TableScope::Window,
         .json = {"/analysis/critical_path"},
         .report = {"The critical path", 8, "report.json", longestOnPath},
         .window = {QT_TR_NOOP("Hotspots"), QT_TR_NOOP("Critical path"), hasReplay}},
    };
}

} // namespace nsx
