#include "core/tables/sweep/sweep_charts.h"

#include "core/compare/sweep/series.h"

#include <set>

namespace nsx {
namespace {

using Row = Sweep::Row;

constexpr std::array kSeriesColors = {Part::Gemm, Part::CommTransfer, Part::Attention,
                                      Part::Copy, Part::Moe,          Part::Quantization};

Plot::Dot dotOf(const Sweep& sweep, size_t place, QPointF at, Part color) {
    const Row& row = sweep.rows[place];
    QStringList facts = {row.run.name, fill("%1 %2, on %3", formatDuration(row.step()), aStepOf(row.steps.kind),
                                            counted(row.gpus(), "GPU"))};
    if (row.yield)
        facts << sweep.yieldText(row);
    if (row.efficiencyPercent)
        facts << fill("%1 efficient against %2", formatPercent(*row.efficiencyPercent),
                      sweep.rows[row.scaledFrom].run.name);
    return {at, color, place, elided(row.run.name, 30), facts};
}

/// What tells the series from the others: the settings that its runs share or, failing those, its first run.
Message titleOf(const Sweep& sweep, const Sweep::Series& series) {
    const Row& first = sweep.rows[series.front()];
    RunSettings shared = first.settings;
    std::erase_if(shared, [&](const RunSetting& setting) {
        const RunSetting* other = findSetting(sweep.rows[series.back()].settings, setting.key);
        return !other || other->value != setting.value || setting.source != RunSetting::Name;
    });
    const auto isAsNamed = [&](const Sweep::Series& other) {
        return RunName(sweep.rows[other.front()].run.name).words == RunName(first.run.name).words;
    };
    if (sweep.series.size() == 1)
        return Message::tr("measured");
    return shared.empty() || !std::all_of(sweep.series.begin(), sweep.series.end(), isAsNamed)
               ? Message::tr("from %1").with(elided(first.run.name, 20))
               : Message::tr("%1").with(elided(settingsText(shared), 24));
}

/// By GPUs, the gain over `base`. Empty unless more GPUs would mean more tensor parallelism, as a projection assumes.
std::map<Index, double> projectedGains(const Sweep& sweep, const Sweep::Series& series) {
    const Row& base = sweep.rows[series.front()];
    const auto splitsModel = [&](size_t i) {
        const Row& row = sweep.rows[i];
        return row.job.replicas == Index(1) && countOfKind(row.run.settings, SettingKind::Pipeline).value_or(1) == 1;
    };
    const auto today = base.run.projection.find(base.gpus());
    if (!std::all_of(series.begin(), series.end(), splitsModel) || today == base.run.projection.end() ||
        today->second != base.step())
        return {};
    std::map<Index, double> gains;
    for (auto point = today; point != base.run.projection.end(); ++point)
        gains[point->first] = base.step() / point->second;
    return gains.size() > 1 ? gains : std::map<Index, double>();
}

/// Turns a plot of GPUs and gains into positions, under a line for the ideal.
void fitToScales(Plot& plot, Index fewest) {
    std::set<double> counts;
    std::set<double> gains;
    for (const Plot::Line& line : plot.lines) {
        for (const QPointF point : line.points) {
            counts.insert(point.x());
            gains.insert({point.y(), point.x() / fewest});
        }
    }
    const double most = *counts.rbegin();
    plot.lines.insert(plot.lines.begin(),
                      {{{double(fewest), 1}, {most, most / fewest}}, Part::Other, false, Message::tr("ideal")});
    const Scale x = Scale::logarithmic(fewest, most);
    const Scale y = Scale::logarithmic(*gains.begin(), *gains.rbegin());
    const auto place = [&](QPointF& point) { point = {x.at(point.x()), y.at(point.y())}; };
    for (Plot::Line& line : plot.lines)
        std::for_each(line.points.begin(), line.points.end(), place);
    for (Plot::Dot& dot : plot.dots)
        place(dot.at);
    for (const double count : counts) {
        constexpr double kRoomForATick = 0.06;
        if (!plot.x.ticks.empty() && x.at(count) - plot.x.ticks.back().first < kRoomForATick)
            continue;
        plot.x.ticks.emplace_back(x.at(count), QString::number(count));
        plot.y.ticks.emplace_back(y.at(count / fewest), QString::number(count / fewest, 'g', 4) + "×");
    }
}

/// A round number needs no zeros after its point.
QString withoutIdleZeros(QString figure) {
    static const QRegularExpression zeros(R"(\.0+(?!\d)|(?<=\.\d)0+(?!\d))");
    return figure.remove(zeros);
}

} // namespace

std::vector<BudgetBar> budgetBars(const Sweep& sweep) {
    std::vector<BudgetBar> bars;
    bars.reserve(sweep.rows.size());
    for (const Row& row : sweep.rows)
        bars.push_back({row.run.name, row.isRanked ? row.steps.budget : Budget(), row.isRanked ? row.step() : 0});
    return bars;
}

Plot scalingPlot(const Sweep& sweep) {
    std::vector<Sweep::Series> all = sweep.series;
    all.resize(std::min(all.size(), kSeriesColors.size()));
    if (all.empty() && sweep.fastest && !projectedGains(sweep, {sweep.reference}).empty())
        all.push_back({sweep.reference});
    if (all.empty())
        return {};
    Index fewest = sweep.rows[all[0][0]].gpus();
    for (const Sweep::Series& series : all)
        fewest = std::min(fewest, sweep.rows[series.front()].gpus());
    Plot plot = {sweep.series.empty() ? Message::tr("More GPUs, as projected") : Message::tr("What more GPUs win"),
                 {Message::tr("GPUs")},
                 {Message::tr("throughput")}};
    std::vector<Plot::Line> projections;
    for (size_t i = 0; i < all.size(); ++i) {
        const Row& base = sweep.rows[all[i].front()];
        const double start = double(base.gpus()) / fewest;
        Plot::Line line = {{}, kSeriesColors[i], false, sweep.series.empty() ? Message() : titleOf(sweep, all[i])};
        for (const size_t place : all[i]) {
            const Row& row = sweep.rows[place];
            const double gain = start * gainOf(base, row);
            Plot::Dot& dot =
                plot.dots.emplace_back(dotOf(sweep, place, line.points.emplace_back(row.gpus(), gain), line.color));
            dot.label = &row != &base && (all.size() == 1 || place == all[i].back()) ? formatFactor(gain) : QString();
        }
        plot.lines.push_back(line);
        Plot::Line projected = {{}, line.color, true, projections.empty() ? Message::tr("projected") : Message()};
        for (const auto& [gpus, gain] : projectedGains(sweep, all[i]))
            projected.points.emplace_back(gpus, start * gain);
        if (!projected.points.empty())
            projections.push_back(projected);
    }
    plot.lines.insert(plot.lines.end(), projections.begin(), projections.end());
    fitToScales(plot, fewest);
    return plot;
}

Plot costPlot(const Sweep& sweep) {
    std::vector<size_t> places = sweep.ranked();
    std::erase_if(places, [&](size_t i) { return sweep.rows[i].yield <= 0; });
    if (places.size() < 2)
        return {};
    std::vector<double> steps;
    std::vector<double> yields;
    for (const size_t i : places) {
        steps.push_back(sweep.rows[i].step());
        yields.push_back(sweep.rows[i].yield.value_or(0));
    }
    const Scale x(steps);
    const Scale y(yields);
    const auto at = [&](size_t i) {
        return QPointF(x.at(sweep.rows[i].step()), y.at(sweep.rows[i].yield.value_or(0)));
    };
    Plot plot = {Message::tr("Latency against cost: up and left is better"),
                 x.axis(Message::tr("step"), [](double time) { return withoutIdleZeros(formatDuration(time)); }),
                 y.axis(yieldTitle(sweep.unit), [](double rate) { return withoutIdleZeros(formatNumber(rate)); })};
    std::vector<Part> colors(sweep.rows.size(), sweep.series.empty() ? Part::Gemm : Part::Other);
    for (size_t i = 0; i < std::min(sweep.series.size(), kSeriesColors.size()); ++i) {
        Plot::Line& line = plot.lines.emplace_back(Plot::Line{
            {}, kSeriesColors[i], false, sweep.series.size() > 1 ? titleOf(sweep, sweep.series[i]) : Message()});
        for (const size_t place : sweep.series[i]) {
            colors[place] = line.color;
            if (sweep.rows[place].yield > 0)
                line.points.push_back(at(place));
        }
    }
    for (const size_t i : places) {
        const bool isFastest = i == sweep.fastest && sweep.differsInSpeed;
        const bool isCheapest = i == sweep.cheapest && sweep.differsInCost;
        plot.dots.emplace_back(dotOf(sweep, i, at(i), colors[i])).mark = isFastest && isCheapest
                                                                             ? Message::tr("best for both")
                                                                         : isFastest  ? Message::tr("best latency")
                                                                         : isCheapest ? Message::tr("best cost")
                                                                                      : Message();
    }
    return plot;
}

} // namespace nsx
