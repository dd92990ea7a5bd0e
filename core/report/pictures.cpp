#include "core/report/pictures.h"

#include "core/base/format.h"
#include "core/report/colors.h"
#include "core/report/formats/svg.h"
#include "core/timeline/overview.h"
#include "core/trace/innermost.h"

namespace nsx {
namespace {

constexpr size_t kMostRanks = 16;

void addBandLegend(Svg& svg, int y, const std::vector<Budget>& budgets, double left = Svg::kLeft) {
    std::vector<std::pair<Part, QString>> entries;
    for (size_t band = 0; band < kBandCount; ++band) {
        const auto showsIn = [band](const Budget& one) { return bandsOf(one)[band] > double(one.total()) / 200; };
        if (std::any_of(budgets.begin(), budgets.end(), showsIn))
            entries.emplace_back(partFor(Band(band)), bandTitle(Band(band)));
    }
    svg.legend(y, entries, left);
}

void addBudgetRow(Svg& svg, const Budget& budget, double x, double width, int y) {
    const Bands bands = bandsOf(budget, ratio(width, double(budget.total())));
    for (size_t band = 0; band < kBandCount; x += bands[band++]) {
        const QString share = formatShare(bands[band], width);
        const QString label = share + ' ' + bandTitle(Band(band));
        const auto fits = [&](const QString& text) { return bands[band] > 8 + 7 * double(text.size()); };
        svg.rect(Svg::kLeft + x, y, bands[band], Svg::kRow - 4, Svg::colorOf(partFor(Band(band))), label);
        if (fits(share))
            svg.text(Svg::kLeft + x + 4, y + 13, fits(label) ? label : share, band == 0 ? "light" : "on");
    }
}

/// Each pixel in the colour of the part that has most of it.
void addGpuRow(Svg& svg, const Ledger& ledger, Span span, int y) {
    const auto partAt = [&](int x) {
        const Budget budget = ledger.budget(span.slice(x, Svg::kPlotWidth));
        return Part(std::max_element(budget.parts.begin(), budget.parts.end()) - budget.parts.begin());
    };
    for (int from = 0, to = 0; from < Svg::kPlotWidth; from = to) {
        const Part part = partAt(from);
        while (++to < Svg::kPlotWidth && partAt(to) == part) {
        }
        svg.bar(from, to, y, Svg::colorOf(part), partTitle(part), isCompute(part) ? "light" : "on");
    }
}

void addHostRow(Svg& svg, const Run& run, const Rank& rank, Span span, const QString& guilty, int y) {
    const EventId op = std::min(rank.ops.firstFrom(span.middle()), EventId(rank.ops.size() - 1));
    if (rank.ops.launch[op] == kNone)
        return;
    const Ranges& ranges = run.trace.threads[rank.ops.thread[op]].ranges;
    const auto x = [&](Nanos time) { return double(time - span.start) * Svg::kPlotWidth / double(span.length()); };
    svg.text(12, y + 13, "host");
    forEachInnermost(ranges, span, [&](Span piece, EventId range) {
        if (range == kNone || x(piece.end) - x(piece.start) < 1)
            return;
        const bool isGuilty = run.traits.families().text(run.traits.family(ranges.name[range])) == guilty;
        svg.bar(x(piece.start), x(piece.end) - 0.5, y, isGuilty ? "#c9372c" : "#d0d9e4",
                elided(run.trace.names.text(ranges.name[range]), 120), isGuilty ? "light" : "on");
    });
}

} // namespace

Document::Picture budgetPicture(const Analysis& analysis) {
    Svg svg;
    int y = 0;
    for (RankId rank; rank < std::min(analysis.budgets.size(), 4 * kMostRanks); ++rank, y += Svg::kRow) {
        svg.text(0, y + 13, analysis.trace().rankName(rank));
        addBudgetRow(svg, analysis.budgets[rank], 0, Svg::kPlotWidth, y);
    }
    addBandLegend(svg, y, {analysis.total});
    return y == 0 ? Document::Picture() : svg.finish(y + Svg::kRow, "Each rank's time in the analysis window");
}

Document::Picture budgetsPicture(const std::vector<BudgetBar>& bars, const QString& stepNoun) {
    constexpr qsizetype kMostLetters = 36;
    constexpr double kRoomForFigure = 64;
    double longest = 0;
    double left = Svg::kLeft;
    std::vector<Budget> budgets;
    for (const BudgetBar& bar : bars) {
        longest = std::max(longest, bar.step);
        left = std::max(left, 14 + Svg::kLetterWidth * double(std::min(kMostLetters, bar.label.size())));
        budgets.push_back(bar.budget);
    }
    if (longest == 0)
        return {};
    Svg svg;
    int y = 0;
    for (const BudgetBar& bar : bars) {
        const double width = (Svg::kWidth - left - kRoomForFigure) * bar.step / longest;
        svg.text(0, y + 13, elided(bar.label, kMostLetters));
        addBudgetRow(svg, bar.budget, left - Svg::kLeft, width, y);
        svg.text(left + width + 6, y + 13, formatDuration(bar.step), "strong");
        y += Svg::kRow;
    }
    addBandLegend(svg, y, budgets, left);
    return svg.finish(
        y + Svg::kRow,
        fill("The mean %1 on one GPU; shorter is better. Only compute is the model's own work", stepNoun));
}

Document::Picture stepsPicture(const Analysis& analysis) {
    constexpr int kHeight = 90;
    constexpr size_t kMostBars = 270;
    const Overview overview = overviewOf(analysis);
    if (!overview.isOfSteps)
        return {};
    Svg svg;
    const size_t perBar = (overview.bars.size() + kMostBars - 1) / kMostBars;
    const double pitch = double(Svg::kPlotWidth) * double(perBar) / double(overview.bars.size() + perBar - 1);
    double x = Svg::kLeft;
    for (size_t first = 0; first < overview.bars.size(); first += perBar, x += pitch) {
        const auto begin = overview.bars.begin() + std::ptrdiff_t(first);
        const auto bar = std::max_element(begin, begin + std::ptrdiff_t(std::min(perBar, overview.bars.size() - first)),
                                          [](auto& a, auto& b) { return a.height < b.height; });
        double y = kHeight;
        for (size_t band = 0; band < kBandCount; ++band) {
            const double height = bar->bands[band] * kHeight / std::max(overview.scale, bar->height);
            y -= height;
            if (height >= 0.1)
                svg.rect(x, y, pitch * 0.88, height, bar->isAnalysed ? Svg::colorOf(partFor(Band(band))) : "#c3c9d1",
                         formatDuration(bar->height));
        }
    }
    svg.text(0, 12, formatDuration(overview.scale));
    svg.text(0, kHeight, "0");
    addBandLegend(svg, kHeight + 4, {analysis.total});
    return svg.finish(kHeight + Svg::kRow + 4,
                      "One bar a step. Grey steps are not analysed, and taller ones are cut off");
}

Document::Picture findingPicture(const Analysis& analysis, const Finding& finding) {
    const Run& run = *analysis.run;
    const Span span = finding.events.span.value_or(Span());
    if (span.length() < Svg::kPlotWidth)
        return {};
    Svg svg;
    int y = 0;
    for (size_t i = 0; i < run.workers.size(); ++i) {
        const RankId rank = run.workers[i];
        if (i >= kMostRanks && rank != finding.rank)
            continue;
        svg.text(0, y + 13, run.trace.rankName(rank));
        addGpuRow(svg, run.ledger(rank), span, y);
        y += Svg::kRow;
        if (rank == finding.rank.value_or(run.workers.front()) && run.traits.families().size() > 1) {
            addHostRow(svg, run, run.trace.devices[rank], span, finding.subject, y);
            y += Svg::kRow;
        }
    }
    return svg.finish(y, fill("A typical %1 of %2, from %3", analysis.isOfSteps ? "step" : "span",
                              formatDuration(double(span.length())), formatClockTime(span.start + run.trace.origin)));
}

Document::Picture smiPicture(const std::vector<SmiGpu>& gpus, SmiGpu::Sensor sensor) {
    constexpr int kHeight = 70;
    std::vector<std::vector<std::pair<double, double>>> curves;
    double last = 0;
    double top = sensor == SmiGpu::Utilization ? 100 : 1;
    for (size_t i = 0; i < std::min(kMostRanks, gpus.size()); ++i) {
        for (const auto& [time, value] : curves.emplace_back(gpus[i].curve(sensor, Svg::kPlotWidth / 2))) {
            last = std::max(last, time);
            top = std::max(top, value);
        }
    }
    if (last == 0)
        return {};
    Svg svg;
    svg.rect(Svg::kLeft, 0, Svg::kPlotWidth, kHeight + 2, Svg::kPanel);
    for (size_t i = 0; i < curves.size(); ++i) {
        for (auto& [x, y] : curves[i])
            std::tie(x, y) = std::pair(Svg::kLeft + x / last * Svg::kPlotWidth, 1 + kHeight * (1 - y / top));
        svg.line(curves[i], Svg::colorOf(seriesPart(i)));
    }
    svg.text(0, 12, formatNumber(top));
    svg.text(0, kHeight, "0");
    return svg.finish(kHeight + 2, fill("%1, over %2 s; one line a GPU", sensorTitle(sensor), formatNumber(last)));
}

Document::Picture waterfallPicture(const Waterfall& waterfall) {
    constexpr int kTitleWidth = 90;
    double level = waterfall.step.baseline;
    double longest = std::max({waterfall.step.baseline, waterfall.step.candidate, 1.0});
    for (const Waterfall::Change& change : waterfall.changes)
        longest = std::max(longest, level += change.time);
    Svg svg;
    int y = 0;
    const auto add = [&](const QString& title, double from, double to, const char* color, const QString& figure) {
        const double scale = (Svg::kPlotWidth - kTitleWidth - 80) / longest;
        svg.text(0, y + 13, title);
        svg.rect(Svg::kLeft + kTitleWidth + std::min(from, to) * scale, y, std::max(1.0, std::abs(to - from) * scale),
                 Svg::kRow - 4, color);
        svg.text(Svg::kLeft + kTitleWidth + std::max(from, to) * scale + 6, y + 13, figure);
        y += Svg::kRow;
    };
    level = waterfall.step.baseline;
    add(waterfall.startTitle, 0, level, "#5c7c8e", formatDuration(level));
    for (const Waterfall::Change& change : waterfall.changes) {
        add(change.title, level, level + change.time, change.time > 0 ? "#c9372c" : "#2a7d59",
            formatChange(change.time));
        level += change.time;
    }
    add("B", 0, waterfall.step.candidate, "#5c7c8e", formatDuration(waterfall.step.candidate));
    if (waterfall.ideal)
        add("Ideal", 0, *waterfall.ideal, "#c3c9d1", formatDuration(*waterfall.ideal));
    return svg.finish(y, waterfall.startTitle == std::string_view("A")
                             ? "From A's step to B's. Green parts became shorter, and red ones longer"
                             : "From the step that perfect scaling would give to B's. Red is what it lost");
}

} // namespace nsx
