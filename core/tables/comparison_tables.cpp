#include "core/tables/comparison_tables.h"

#include "core/analysis/names/short_names.h"
#include "core/base/format.h"
#include "core/tables/report_options.h"

namespace nsx {
namespace {

std::vector<TableColumn> withTimes(std::vector<TableColumn> columns) {
    columns.insert(columns.end(), {{"baseline_ms", QT_TR_NOOP("A, a step"), Unit::Ms},
                                   {"candidate_ms", QT_TR_NOOP("B, a step"), Unit::Ms},
                                   {"delta_ms", QT_TR_NOOP("Change"), Unit::Change, true},
                                   {"above_ideal_ms", QT_TR_NOOP("Above ideal"), Unit::Change}});
    return columns;
}

std::vector<Cell> withTimes(std::vector<Cell> cells, const Comparison& comparison, Pair time) {
    cells.insert(cells.end(), {time.baseline, time.candidate, time.delta(),
                               comparison.rankRatio ? Cell(comparison.aboveIdeal(time)) : Cell()});
    return cells;
}

QString shownName(const Bridge::Item& item) {
    const QString& name = item.events.text;
    if (item.events.by == EventFilter::OfRole) {
        QStringList kernels = {shortKernelName(item.baselineKernel), shortKernelName(item.candidateKernel)};
        kernels.removeDuplicates();
        kernels.removeAll(QString());
        return name + ": " + kernels.join(" → ");
    }
    return item.events.by == EventFilter::Name ? shortKernelName(name) : name.isEmpty() ? "(no range)" : name;
}

Message noRoles() {
    return Message::tr("Roles are compared where the steps of both runs show a transformer's layers.");
}

/// The longest of those kernels of the mean layer, and the time of them all.
std::pair<Cell, Cell> summarize(const Explanation& side, const Model& model, ModelPair::Kernels which) {
    if (which.empty())
        return {};
    const auto kernels = std::span(model.forward.kernels).subspan(which.first, which.last - which.first);
    double time = 0;
    for (const MeanLayer::Kernel& kernel : kernels)
        time += kernel.time;
    const auto longest =
        std::max_element(kernels.begin(), kernels.end(), [](auto& a, auto& b) { return a.time < b.time; });
    return {side.analysis.trace().names.text(longest->name), time};
}

} // namespace

Table bridgeTable(const Comparison& comparison, const Bridge& bridge, size_t items, bool isByName) {
    Table table = {withTimes({{nullptr, QT_TR_NOOP("Part"), Unit::Label},
                              {"part", nullptr, Unit::Text},
                              {"item", nullptr, Unit::Name},
                              {"class", nullptr, Unit::Text}})};
    for (const Bridge::Section& section : bridge.sections) {
        const auto cells = [&](const QString& title, const Cell& item, Pair time) {
            return withTimes({title, partKey(section.part), item, bridge.basis()}, comparison, time);
        };
        const size_t parent = table.add(
            {cells(partTitle(section.part), {}, section.time), EventFilter::category(section.part), section.part});
        const std::vector<Bridge::Item>& all = isByName ? section.items : section.places;
        Pair rest;
        for (size_t i = 0; i < all.size() && items > 0; ++i) {
            const Bridge::Item& item = all[i];
            if (i < items)
                table.add(
                    {cells(shownName(item), item.events.text.isEmpty() ? shownName(item) : item.events.text, item.time),
                     item.events,
                     {},
                     parent});
            else
                rest = {rest.baseline + item.time.baseline, rest.candidate + item.time.candidate};
        }
        if (items > 0 && all.size() > items) {
            const QString title = fill("(%1 more)", formatCount(int64_t(all.size() - items)));
            table.add({cells(title, title, rest), {}, {}, parent});
        }
    }
    return table;
}

Table bridgeItemTable(const Comparison& comparison, bool ofKernels) {

    Table table = {withTimes({{nullptr, ofKernels ? QT_TR_NOOP("Kernel") : QT_TR_NOOP("The host was in"), Unit::Name},
                              {"name", nullptr, Unit::Name},
                              {"part", QT_TR_NOOP("Part"), Unit::Label},
                              {"baseline_calls", QT_TR_NOOP("Calls in A"), Unit::Count},
                              {"candidate_calls", QT_TR_NOOP("Calls in B"), Unit::Count}})};
    std::vector<const Bridge::Item*> items;
    for (const Bridge::Section& section : comparison.basis().sections) {
        for (const Bridge::Item& item : section.places) {
            if (isIdle(section.part) != ofKernels)
                items.push_back(&item);
        }
    }
    std::stable_sort(items.begin(), items.end(),
                     [](auto* a, auto* b) { return std::abs(a->time.delta()) > std::abs(b->time.delta()); });
    for (size_t i = 0; i < std::min(kMostRows, items.size()); ++i) {
        const Bridge::Item& item = *items[i];
        const auto calls = [](double count) {
            return count <= 0 ? Cell() : count < 1 ? Cell(count) : Cell(std::llround(count));
        };
        table.add({withTimes({shownName(item), item.events.by == EventFilter::Name ? item.events.text : shownName(item),
                              partTitle(item.events.part), calls(item.calls.baseline), calls(item.calls.candidate)},
                             comparison, item.time),
                   item.events, item.events.part});
    }
    table.noteLimit(items.size());
    if (items.empty())
        table.note = ofKernels ? Message::tr("No kernels.") : Message::tr("No idle time goes back to a range.");
    return table;
}

Table stepTimesTable(const Comparison& comparison) {
    Table table = {{{"class", QT_TR_NOOP("Class"), Unit::Label},
                    {"run", QT_TR_NOOP("Run"), Unit::Text},
                    {"count", QT_TR_NOOP("Steps"), Unit::Count},
                    {"mean_ms", QT_TR_NOOP("Mean"), Unit::Ms, true},
                    {"median_ms", QT_TR_NOOP("Median"), Unit::Ms},
                    {"p90_ms", QT_TR_NOOP("p90"), Unit::Ms},
                    {"p99_ms", QT_TR_NOOP("p99"), Unit::Ms},
                    {"tokens_per_s", QT_TR_NOOP("Tokens a second"), Unit::Number}}};
    for (const Bridge& bridge : comparison.bridges) {
        for (const auto& [run, stats] : {std::pair("A", bridge.baselineSteps), std::pair("B", bridge.candidateSteps)}) {
            if (stats)
                table.add({{stepClassKey(stats->kind), run, stats->steps.size(), stats->mean, stats->median, stats->p90,
                            stats->p99, stats->tokensASecond()}});
        }
    }
    if (table.rows.empty())
        table.note = Message::tr("Without steps in both runs, their whole windows are compared.");
    return table;
}

Table settingsTable(const Comparison& comparison) {
    Table table = {{{"name", QT_TR_NOOP("Setting"), Unit::Label},
                    {"baseline", QT_TR_NOOP("A"), Unit::Label},
                    {"candidate", QT_TR_NOOP("B"), Unit::Label},
                    {"differs", QT_TR_NOOP("Differs"), Unit::Flag}}};
    for (const Comparison::Setting& setting : comparison.settings)
        table.add({{setting.name, setting.baseline, setting.candidate, setting.baseline != setting.candidate}});
    return table;
}

Table rolePairTable(const Comparison& comparison) {
    Table table = {
        withTimes({{"role", QT_TR_NOOP("Role"), Unit::Text}, {nullptr, QT_TR_NOOP("What it is"), Unit::Label}})};
    table.columns.push_back({"speedup", QT_TR_NOOP("A over B"), Unit::Number});
    if (!comparison.models) {
        table.note = noRoles();
        return table;
    }
    for (const auto& [role, time] : comparison.models->roles) {
        TableRow row = {.cells = withTimes({roleKey(role), roleTitle(role)}, comparison, time),
                        .events = EventFilter::ofRole(role),
                        .role = role};
        row.cells.emplace_back(time.baseline > 0 && time.candidate > 0 ? std::optional(time.baseline / time.candidate)
                                                                       : std::nullopt);
        table.add(std::move(row));
    }
    return table;
}

Table roleShortfallTable(const Comparison& comparison) {
    Table table = rolePairTable(comparison);
    if (!comparison.rankRatio || table.rows.empty())
        return table;
    const size_t above = table.columnOf("above_ideal_ms");
    std::swap(table.columns[above].hasBar, table.columns[table.columnOf("delta_ms")].hasBar);
    table.sortDescending(above);
    table.note = Message::tr("Ideally each role is %1 times as fast. Enter shows a layer of both runs.")
                     .with(QString::number(*comparison.rankRatio / comparison.workRatio, 'g', 3));
    return table;
}

Table layerPairTable(const Comparison& comparison) {
    Table table = {{{"role", QT_TR_NOOP("Role"), Unit::Text},
                    {"baseline_kernel", QT_TR_NOOP("Longest kernel in A"), Unit::Kernel},
                    {"candidate_kernel", QT_TR_NOOP("Longest kernel in B"), Unit::Kernel},
                    {"baseline_us", QT_TR_NOOP("A"), Unit::Us},
                    {"candidate_us", QT_TR_NOOP("B"), Unit::Us},
                    {"delta_ms", QT_TR_NOOP("Change"), Unit::Change, true}}};
    if (!comparison.models) {
        table.note = noRoles();
        return table;
    }
    for (const ModelPair::Match& match : comparison.models->matches) {
        const auto [kernelA, timeA] = summarize(*comparison.baseline, comparison.models->baseline, match.baseline);
        const auto [kernelB, timeB] = summarize(*comparison.candidate, comparison.models->candidate, match.candidate);
        table.add({.cells = {roleKey(match.role), kernelA, kernelB, timeA, timeB, timeB.number() - timeA.number()},
                   .events = EventFilter::ofRole(match.role),
                   .role = match.role});
    }
    return table;
}

} // namespace nsx
