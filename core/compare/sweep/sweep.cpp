#include "core/compare/sweep/sweep.h"

#include "core/compare/sweep/series.h"
#include "core/compare/sweep/sweep_tasks.h"
#include "core/compare/sweep/sweep_verdict.h"
#include "core/compare/sweep/sweep_warnings.h"

#include <set>

namespace nsx {
namespace {

using Row = Sweep::Row;

/// Of classes that are main equally often, the earlier run's. Steps without a class may be of any, and do not count.
StepClass commonestClass(const std::vector<RunSummary>& runs) {
    std::vector<StepClass> mains;
    for (const RunSummary& run : runs) {
        if (!run.classes.empty() && run.classes.front().kind != StepClass::Common)
            mains.push_back(run.classes.front().kind);
    }
    const auto count = [&](StepClass kind) { return std::count(mains.begin(), mains.end(), kind); };
    const auto most =
        std::max_element(mains.begin(), mains.end(), [&](StepClass a, StepClass b) { return count(a) < count(b); });
    return most == mains.end() ? StepClass::Common : *most;
}

/// Often only some ranks are captured. The settings are believed where the trace shows that there are others.
JobShape completedShape(const Row& row) {
    const auto count = [&](SettingKind kind) { return countOfKind(row.run.settings, kind); };
    const double copies = count(SettingKind::Data).value_or(1);
    // With this option, SGLang's copies of the attention share out the ranks of its tensor parallelism.
    const double forACopy = double(count(SettingKind::Tensor).value_or(1)) * count(SettingKind::Pipeline).value_or(1) /
                            (findSetting(row.run.settings, "enable-dp-attention") ? copies : 1);
    const double declared = count(SettingKind::Gpus) ? count(SettingKind::Gpus).value_or(0) : forACopy * copies;
    JobShape job = row.run.job;
    if (row.steps.budget.comm() == 0 || declared > 1e6 || forACopy < 1)
        return job;
    if (declared > job.gpus.value_or(1))
        job = {Index(declared)};
    const bool isSplitDeclared = count(SettingKind::Tensor) || count(SettingKind::Pipeline) || count(SettingKind::Data);
    if (job.gpus && isSplitDeclared && (!job.replicas || declared == *job.gpus) && std::fmod(*job.gpus, forACopy) == 0)
        job.replicas = Index(*job.gpus / forACopy);
    return job;
}

Row rowOf(const RunSummary& run, StepClass kind) {
    Row row = {run};
    if (run.classes.empty())
        return row;
    const auto own =
        std::find_if(run.classes.begin(), run.classes.end(), [kind](auto& steps) { return steps.kind == kind; });
    row.steps = own == run.classes.end() ? run.classes.front() : *own;
    row.isRanked = run.caveat.isEmpty() && (row.steps.kind == kind || row.steps.kind == StepClass::Common);
    row.job = completedShape(row);
    // One stage of a pipeline has only some of the layers.
    if (row.gpus() > run.ranks && countOfKind(run.settings, SettingKind::Pipeline) > 1)
        std::erase_if(row.run.settings, [](const RunSetting& one) { return one.key == "layers"; });
    return row;
}

void addSettings(Sweep& sweep) {
    std::vector<RunSettings> all;
    for (const Row& row : sweep.rows) {
        RunSettings& settings = all.emplace_back(row.run.settings);
        if (row.steps.tokens)
            settings.push_back({"tokens", QString::number(*row.steps.tokens, 'f', 0), RunSetting::Trace});
    }
    all = differingSettings(all);
    for (size_t i = 0; i < all.size(); ++i)
        sweep.rows[i].settings = std::move(all[i]);
}

Sweep::Unit unitOf(const Sweep& sweep) {
    std::set<std::optional<int>> batches;
    std::set<double> tokens;
    size_t withTokens = 0;
    bool areTokensGiven = false;
    bool hasCopies = false;
    bool amountsDiffer = false;
    const std::vector<size_t> ranked = sweep.ranked();
    for (const size_t i : ranked) {
        const Row& row = sweep.rows[i];
        batches.insert(batchOf(row.run.settings));
        withTokens += row.tokensASecondAGpu() ? 1 : 0;
        if (row.steps.tokens)
            tokens.insert(*row.steps.tokens);
        areTokensGiven |= row.steps.areTokensGiven;
        amountsDiffer |= std::any_of(row.settings.begin(), row.settings.end(), [&](const RunSetting& one) {
            return one.source != RunSetting::Trace &&
                   (one.kind == SettingKind::Amount ||
                    (one.kind == SettingKind::MicroBatch && !countOfKind(row.run.settings, SettingKind::GlobalBatch)));
        });
        hasCopies |= row.job.replicas != Index(1);
    }
    const bool canTrustTokens = !areTokensGiven || (batches.size() == 1 && !amountsDiffer);
    if (withTokens == ranked.size() && canTrustTokens)
        return Sweep::Unit::Tokens;
    // With several copies of the model, a batch may be one copy's or all of theirs.
    if (batches.size() > 1 && !batches.contains(std::nullopt) && !hasCopies && !amountsDiffer)
        return Sweep::Unit::Sequences;
    if (withTokens > 1 && 2 * withTokens > ranked.size() && canTrustTokens)
        return Sweep::Unit::Tokens;
    return batches.size() == 1 && !amountsDiffer && (tokens.empty() || areNear(*tokens.begin(), *tokens.rbegin()))
               ? Sweep::Unit::Steps
               : Sweep::Unit::Unknown;
}

std::optional<double> yieldOf(const Sweep& sweep, const Row& row) {
    if (!row.job.gpus || sweep.unit == Sweep::Unit::Unknown)
        return std::nullopt;
    if (sweep.unit == Sweep::Unit::Tokens)
        return row.tokensASecondAGpu();
    const double work = sweep.unit == Sweep::Unit::Steps ? workRatio(sweep.rows[sweep.reference], row)
                                                         : batchOf(row.run.settings).value_or(1);
    return work * kSecond / row.step() / row.gpus();
}

void findBest(Sweep& sweep) {
    std::vector<size_t> order = sweep.ranked();
    const std::vector<Row>& rows = sweep.rows;
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return rows[a].step() < rows[b].step(); });
    if (order.size() < 2)
        return;
    size_t fastest = order.front();
    size_t cheapest = order.front();
    for (const size_t i : order) {
        // More GPUs that win nothing measurable do not make a run the best.
        if (rows[i].gpus() < rows[fastest].gpus() && areEquallyFast(rows[i], rows[order.front()]) &&
            areNear(rows[i].step(), rows[order.front()].step()))
            fastest = i;
        if (rows[i].yield > rows[cheapest].yield)
            cheapest = i;
    }
    for (const size_t i : order) {
        sweep.differsInSpeed |= !areEquallyFast(rows[i], rows[fastest]);
        sweep.differsInCost |= rows[i].yield && !areEquallyCheap(rows[i], rows[cheapest]);
    }
    sweep.fastest = fastest;
    if (std::count_if(rows.begin(), rows.end(), [](const Row& row) { return row.yield.has_value(); }) > 1)
        sweep.cheapest = cheapest;
}

} // namespace

std::vector<size_t> Sweep::ranked() const {
    std::vector<size_t> places;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].isRanked)
            places.push_back(i);
    }
    return places;
}

QString Sweep::yieldText(const Row& row) const {
    return formatNumber(row.yield.value_or(0)) + ' ' + yieldTitle(unit).english();
}

Message yieldTitle(Sweep::Unit unit) {
    return unit == Sweep::Unit::Sequences ? Message::tr("sequences a second a GPU")
           : unit == Sweep::Unit::Steps   ? Message::tr("steps a second a GPU")
                                          : Message::tr("tokens a second a GPU");
}

Sweep sweepOf(const std::vector<RunSummary>& runs, size_t reference, std::optional<StepClass> kind) {
    Sweep sweep = {.reference = reference, .kind = kind.value_or(commonestClass(runs))};
    for (const RunSummary& run : runs)
        sweep.rows.push_back(rowOf(run, sweep.kind));
    addSettings(sweep);
    const std::vector<size_t> ranked = sweep.ranked();
    if (!ranked.empty() && !sweep.rows.at(reference).isRanked)
        sweep.reference = ranked.front();
    sweep.unit = unitOf(sweep);
    for (const size_t i : ranked) {
        sweep.rows[i].speedup = sweep.rows[sweep.reference].step() / sweep.rows[i].step();
        sweep.rows[i].yield = yieldOf(sweep, sweep.rows[i]);
    }
    findSeries(sweep);
    findBest(sweep);
    sweep.verdict = sweepVerdict(sweep);
    sweep.warnings = sweepWarnings(sweep, reference);
    sweep.verdict.setCaveat(doubtAboutRanking(sweep), sweep.warnings);
    if (sweep.verdict.caveat.isEmpty())
        sweep.tasks = sweepTasks(sweep);
    return sweep;
}

} // namespace nsx
