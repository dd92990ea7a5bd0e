#include "core/compare/sweep/series.h"

#include "core/compare/fairness.h"

namespace nsx {
namespace {

using Row = Sweep::Row;

/// Unless the trace says otherwise, each GPU may have a copy of the model.
double copiesOf(const Row& row) {
    return row.job.replicas.value_or(row.gpus());
}

bool agreeOn(const Row& a, const Row& b, const QString& key) {
    const RunSetting* inA = findSetting(a.settings, key);
    const RunSetting* inB = findSetting(b.settings, key);
    return !inA || !inB || inA->value == inB->value;
}

/// Whether nothing that is known of both speaks against it.
bool mayDoSameWork(const Row& a, const Row& b) {
    const std::optional<int> batchA = batchOf(a.run.settings);
    const std::optional<int> batchB = batchOf(b.run.settings);
    if (a.steps.tokens && b.steps.tokens && !areNear(*a.steps.tokens, *b.steps.tokens) &&
        !areNear(*a.steps.tokens * copiesOf(a), *b.steps.tokens * copiesOf(b)))
        return false;
    return a.job.gpus && b.job.gpus && agreeOn(a, b, "gpu") && agreeOn(a, b, "layers") &&
           !isOtherWork(a.steps.budget, b.steps.budget) && agreeOn(a, b, "size") &&
           (!batchA || !batchB || batchA == batchB);
}

/// Whether the run on more GPUs computes less on each, or has more copies of the model, as the same work would.
bool looksSpreadOut(const Row& a, const Row& b) {
    const auto& [few, many] = a.gpus() < b.gpus() ? std::tie(a, b) : std::tie(b, a);
    return few.gpus() == many.gpus() || copiesOf(many) > copiesOf(few) ||
           few.compute() > thresholds::kUnshrunkFactor * many.compute();
}

/// What must be equal within a series, beyond the work.
struct Workload {
    const Row& row;
    QString settings;
    QString words; ///< Those of its name that are no settings.
    bool namesParallelism = false;

    explicit Workload(const Row& of) : row(of) {
        RunSettings chosen = row.settings;
        std::erase_if(chosen, [](const RunSetting& one) {
            return isParallelism(one.kind) || one.kind == SettingKind::Repeat || one.source == RunSetting::Trace ||
                   one.source == RunSetting::Guess;
        });
        std::sort(chosen.begin(), chosen.end(), [](auto& a, auto& b) { return a.key < b.key; });
        for (const RunSetting& setting : chosen)
            settings += setting.key + '=' + setting.value + '\n';
        const RunName name(row.run.name);
        words = name.words;
        for (const RunName::Setting& setting : name.settings) {
            words += setting.isGuess ? ' ' + setting.key + setting.value : QString();
            namesParallelism |= isParallelism(kindOfSetting(setting.key));
        }
    }

    bool matches(const Workload& other) const {
        if (settings != other.settings || !mayDoSameWork(row, other.row) || !agreeOn(row, other.row, "cuda_graphs"))
            return false;
        if (words == other.words || (namesParallelism && other.namesParallelism))
            return words == other.words;
        // The words may be all about the GPUs, as in `two_gpus`, or name another model. The traces must decide.
        const auto hasLayers = [](const Row& one) { return findSetting(one.run.settings, "layers") != nullptr; };
        return hasLayers(row) == hasLayers(other.row) && looksSpreadOut(row, other.row);
    }
};

std::vector<std::vector<size_t>> groupByWorkload(const Sweep& sweep) {
    std::vector<Workload> workloads;
    workloads.reserve(sweep.rows.size());
    for (const Row& row : sweep.rows)
        workloads.emplace_back(row);
    std::vector<std::vector<size_t>> groups;
    for (const size_t i : sweep.ranked()) {
        const auto isLike = [&](size_t other) { return workloads[i].matches(workloads[other]); };
        const auto group = std::find_if(groups.begin(), groups.end(), [&](const std::vector<size_t>& members) {
            return isLike(members.front()) && isLike(members.back());
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(i);
    }
    return groups;
}

void scaleFrom(Sweep& sweep, size_t base, size_t place) {
    Row& row = sweep.rows[place];
    if (row.gpus() == sweep.rows[base].gpus())
        return;
    row.scaledFrom = base;
    row.efficiencyPercent = efficiencyOf(sweep.rows[base], row);
}

} // namespace

const std::array<StepShare, 5> kStepShares = {{{"compute", "compute", isCompute},
                                               {"comm_wait", "waiting for other ranks", isOnly<Part::CommWait>},
                                               {"comm_transfer", "communication", isOnly<Part::CommTransfer>},
                                               {"copy", "copies", isOnly<Part::Copy>},
                                               {"idle", "idle time", isIdle}}};

double workRatio(const Row& from, const Row& to) {
    const double copies = copiesOf(to) / copiesOf(from);
    if (from.steps.tokens > 0 && to.steps.tokens > 0 && from.job.replicas && to.job.replicas &&
        !to.steps.areTokensGiven)
        return copies * to.steps.tokens.value_or(1) / from.steps.tokens.value_or(1);
    return workOfCopies(copies, ratio(to.compute() * to.gpus(), from.compute() * from.gpus()));
}

void findSeries(Sweep& sweep) {
    const std::vector<Row>& rows = sweep.rows;
    for (const std::vector<size_t>& group : groupByWorkload(sweep)) {
        std::map<Index, size_t> fastest;
        for (const size_t i : group) {
            size_t& best = fastest.try_emplace(rows[i].gpus(), i).first->second;
            best = rows[i].step() < rows[best].step() ? i : best;
        }
        const bool hasReference = std::count(group.begin(), group.end(), sweep.reference) > 0;
        const auto likeReference = fastest.find(rows[sweep.reference].gpus());
        const size_t base =
            hasReference ? sweep.reference : (likeReference == fastest.end() ? fastest.begin() : likeReference)->second;
        for (const size_t i : group) {
            if (fastest.size() > 1)
                scaleFrom(sweep, base, i);
            else if (mayDoSameWork(rows[sweep.reference], rows[i]))
                scaleFrom(sweep, sweep.reference, i);
        }
        if (fastest.size() < 2)
            continue;
        Sweep::Series& series = *sweep.series.emplace(hasReference ? sweep.series.begin() : sweep.series.end());
        for (const auto& entry : fastest)
            series.push_back(entry.second);
    }
    std::stable_sort(sweep.series.begin(), sweep.series.end(), [](auto& a, auto& b) { return a.size() > b.size(); });
}

std::vector<ShareChange> excessOver(const Row& from, double factor, const Row& to) {
    std::vector<ShareChange> changes;
    changes.reserve(kStepShares.size());
    for (const StepShare& share : kStepShares) {
        changes.push_back({&share, to.steps.aStep(to.steps.budget.sum(share.isIncluded)) -
                                       factor * from.steps.aStep(from.steps.budget.sum(share.isIncluded))});
    }
    std::stable_sort(changes.begin(), changes.end(), [](auto& a, auto& b) { return a.time > b.time; });
    return changes;
}

std::vector<ShareChange> mainCauses(std::vector<ShareChange> changes) {
    std::erase_if(changes, [](const ShareChange& change) { return change.time <= 0; });
    double all = 0;
    for (const ShareChange& change : changes)
        all += change.time;
    changes.resize(std::min<size_t>(changes.size(), !changes.empty() && 2 * changes[0].time > all ? 1 : 2));
    return changes;
}

} // namespace nsx
