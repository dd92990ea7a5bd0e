#include "core/base/format.h"
#include "core/tables/catalog.h"

#include <numeric>

namespace nsx {
namespace {

Message whereStepsComeFrom(const Run& run) {
    const Steps& steps = run.steps;
    const Message remedy = run.trace.remedy(Missing::RangesAroundSteps);
    QStringList labels;
    for (const QString& family : steps.labels)
        labels << named(family);
    switch (steps.source) {
    case StepSource::Labels: return Message::tr("Steps are the ranges %1, timed on the GPU.").with(listed(labels, 4));
    case StepSource::Pattern:
        return Message::tr("Steps are inferred from the way kernels repeat, and labels would make them certain. %1")
            .with(remedy);
    default: return Message::tr("No steps were found. %1 `--step REGEX` names ranges of your own.").with(remedy);
    }
}

/// One row a class of steps, over the analysis window.
Table stepClassTable(const TableInput& input) {
    const Analysis& analysis = input.analysis;
    Table table = {{{"name", QT_TR_NOOP("Class"), Unit::Label},
                    {"count", QT_TR_NOOP("Steps"), Unit::Count},
                    {"mean_ms", QT_TR_NOOP("Mean"), Unit::Ms},
                    {"median_ms", QT_TR_NOOP("Median"), Unit::Ms},
                    {"p90_ms", QT_TR_NOOP("p90"), Unit::Ms},
                    {"p99_ms", QT_TR_NOOP("p99"), Unit::Ms},
                    {"compute_pct", QT_TR_NOOP("Compute"), Unit::Percent},
                    {"kernels_per_step", QT_TR_NOOP("Kernels a step"), Unit::Count},
                    {"tokens_per_step", QT_TR_NOOP("Tokens a step"), Unit::Count},
                    {"tokens_per_s", QT_TR_NOOP("Tokens a second"), Unit::Number}}};
    for (const ClassStats& stats : analysis.classes) {
        table.add({{stepClassKey(stats.kind), stats.steps.size(), stats.mean, stats.median, stats.p90, stats.p99,
                    percentOf(double(stats.budget.compute()), double(stats.budget.total())), stats.kernelsAStep,
                    stats.tokensAStep, stats.tokensASecond()},
                   timeFilter(analysis.step(stats.typical).span)});
    }
    table.note = analysis.classes.empty() && !analysis.run->steps.list.empty()
                     ? Message::tr("No whole step lies in the analysis window.")
                     : whereStepsComeFrom(input.run);
    return table;
}

/// One row a step, warm-up included. Of very many, the longest.
Table stepTable(const TableInput& input) {
    const Analysis& analysis = input.analysis;
    constexpr size_t kMostSteps = 5000;
    Table table = {{{"step", QT_TR_NOOP("Step"), Unit::Id},
                    {"class", QT_TR_NOOP("Class"), Unit::Label},
                    {"note", QT_TR_NOOP("Note"), Unit::Label},
                    {"start_ns", QT_TR_NOOP("Start"), Unit::Clock},
                    {"duration_ms", QT_TR_NOOP("Duration"), Unit::Ms, true},
                    {"compute_ms", QT_TR_NOOP("Compute"), Unit::Ms},
                    {"comm_wait_ms", QT_TR_NOOP("Waiting"), Unit::Ms},
                    {"comm_transfer_ms", QT_TR_NOOP("Transfer"), Unit::Ms},
                    {"copy_ms", QT_TR_NOOP("Copies"), Unit::Ms},
                    {"idle_ms", QT_TR_NOOP("Idle"), Unit::Ms},
                    {"tokens", QT_TR_NOOP("Tokens"), Unit::Count}}};
    const std::vector<Step>& steps = analysis.run->steps.list;
    std::vector<size_t> order(steps.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](size_t i) { return steps[i].kind != analysis.choice.kind.value_or(steps[i].kind); });
    const size_t count = order.size();
    if (order.size() > kMostSteps) {
        std::stable_sort(order.begin(), order.end(),
                         [&](size_t a, size_t b) { return steps[a].duration() > steps[b].duration(); });
        order.resize(kMostSteps);
        std::sort(order.begin(), order.end());
    }
    for (const size_t i : order) {
        const Step& step = steps[i];
        const Budget& budget = step.budget;
        const Cell note = step.isWarmup    ? Cell(QT_TR_NOOP("warm-up"))
                          : step.isOutlier ? Cell(QT_TR_NOOP("outlier"))
                                           : Cell();
        table.add(
            {{i + 1, stepClassKey(step.kind), note, step.span.start + analysis.trace().origin, step.duration(),
              step.mean(budget.compute()), step.mean(budget[Part::CommWait]), step.mean(budget[Part::CommTransfer]),
              step.mean(budget[Part::Copy]), step.mean(budget.idle()), step.tokens},
             timeFilter(step.span)});
    }
    table.noteLimit(count);
    if (steps.empty())
        table.note = whereStepsComeFrom(input.run);
    return table;
}

/// The pauses between the analysed steps, longest first.
Table pauseTable(const TableInput& input) {
    const Analysis& analysis = input.analysis;

    Table table = {{{"start_ns", QT_TR_NOOP("Pause at"), Unit::Clock},
                    {"end_ns", nullptr, Unit::Clock},
                    {"duration_ms", QT_TR_NOOP("Duration"), Unit::Ms}}};
    Spans pauses = intersection(analysis.run->steps.pauses, {analysis.bounds});
    std::stable_sort(pauses.begin(), pauses.end(), [](Span a, Span b) { return a.length() > b.length(); });
    for (size_t i = 0; i < std::min(kMostRows, pauses.size()); ++i) {
        const Span onClock = pauses[i].shifted(analysis.trace().origin);
        table.add({{onClock.start, onClock.end, onClock.length()}, timeFilter(pauses[i])});
    }
    table.noteLimit(pauses.size());
    if (pauses.empty())
        table.note = Message::tr("No pauses between steps.");
    return table;
}

/// Idle time by its cause and the range in which the host was.
Table stallTable(const TableInput& input) {
    const Analysis& analysis = input.analysis;

    Table table = {{{"range_family", QT_TR_NOOP("The host was in"), Unit::Name},
                    {"cause", QT_TR_NOOP("Cause"), Unit::Label},
                    {"pct", QT_TR_NOOP("Share"), Unit::Percent, true},
                    {"time_ms", QT_TR_NOOP("Time"), Unit::Ms}}};
    const Run& run = *analysis.run;
    Groups<Nanos> groups;
    for (const RankId rank : run.workers) {
        forEachStall(run.accounts[rank].stalls, analysis.spans[rank], [&](const Stall& stall, Span piece) {
            groups[pairKey(run.traits.family(stall.range), uint32_t(stall.cause))] += piece.length();
        });
    }
    for (const auto* entry : groups.largest([](Nanos time) { return time; }, kMostRows)) {
        const auto cause = Part(lowOf(entry->key));
        const QString family = run.traits.families().text(FamilyId(highOf(entry->key)));
        table.add({{family.isEmpty() ? "(no range)" : family, partTitle(cause),
                    percentOf(double(entry->value), double(analysis.total.total())),
                    analysis.perWorker(double(entry->value))},
                   family.isEmpty() ? EventFilter::category(cause) : EventFilter{EventFilter::Family, family},
                   cause});
    }
    table.noteLimit(groups.size());
    if (groups.empty())
        table.note = Message::tr("No idle time goes back to a range or a call.");
    return table;
}

Table ifPaused(const Table& table, const Analysis& analysis) {
    return analysis.pausedTime() > 0 ? table : Table();
}

Table largerStalls(const Table& table, const Analysis&) {
    return table.rows.empty() ? Table() : table.withoutCrumbs(2);
}

} // namespace

TableSpecs stepTables() {
    return {
        {.key = "steps",
         .build = stepTable,
         .scope = TableScope::Window,
         .hasCsv = true,
         .window = {QT_TR_NOOP("Steps"), QT_TR_NOOP("Every step"), hasSteps}},
        {.key = "step_classes",
         .build = stepClassTable,
         .scope = TableScope::Window,
         .json = {"/analysis/steps/classes"},
         .report = {"Steps"},
         .window = {QT_TR_NOOP("Steps"), QT_TR_NOOP("By class"), hasSteps}},
        {.key = "pauses",
         .build = pauseTable,
         .scope = TableScope::Window,
         .json = {"/analysis/steps/pauses"},
         .report = {"Steps", 5, "report.json", ifPaused},
         .window = {QT_TR_NOOP("Steps"), QT_TR_NOOP("Pauses"), hasPauses}},
        {.key = "stalls",
         .build = stallTable,
         .scope = TableScope::Window,
         .report = {.section = "Where the time goes", .rows = 6, .excerpt = largerStalls},
         .window = {QT_TR_NOOP("Idle time"), QT_TR_NOOP("Idle time by range"), hasStalls}},
    };
}

} // namespace nsx
