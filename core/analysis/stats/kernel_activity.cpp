#include "core/analysis/stats/kernel_activity.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

constexpr std::array kRoles = {Counter::SmActive, Counter::TensorActive, Counter::DramRead, Counter::DramWrite};

struct Sums {
    Nanos time = 0;
    std::array<double, kRoles.size()> values{};
    std::array<int64_t, kRoles.size()> samples{};

    std::optional<double> mean(size_t role) const {
        return samples[role] > 0 ? std::optional(values[role] / double(samples[role])) : std::nullopt;
    }
};

Nanos periodOf(const Counter& counter) {
    std::vector<double> steps;
    for (size_t i = 1; i < counter.time.size(); i += 1 + counter.time.size() / 100)
        steps.push_back(double(counter.time[i] - counter.time[i - 1]));
    return std::max<Nanos>(1, Nanos(medianOf(steps)));
}

void addRank(const Trace& trace, const Rank& rank, const Spans& spans, Groups<Sums>& byName) {
    std::array<const Counter*, kRoles.size()> counters{};
    Nanos period = 0;
    for (size_t role = 0; role < kRoles.size(); ++role) {
        counters[role] = trace.counterOf(rank, kRoles[role]);
        period = std::max(period, counters[role] ? periodOf(*counters[role]) : 0);
    }
    rank.ops.forEachIn(period > 0 ? spans : Spans(), [&](EventId op) {
        if (rank.ops.duration(op) < thresholds::kFewestPeriods * period || !rank.ops.isKernel(op))
            return;
        Sums& sums = byName[rank.ops.name[op]];
        sums.time += rank.ops.duration(op);
        for (size_t role = 0; role < kRoles.size(); ++role) {
            if (!counters[role])
                continue;
            const Column<Nanos>& times = counters[role]->time;
            for (const Nanos* time = std::lower_bound(times.begin(), times.end(), rank.ops.start[op] + period);
                 time != times.end() && *time < rank.ops.end[op]; ++time) {
                sums.values[role] += counters[role]->value[size_t(time - times.begin())];
                ++sums.samples[role];
            }
        }
    });
}

} // namespace

KernelActivity::Limit KernelActivity::limit() const {
    if (std::max(tensor.value_or(0), dram.value_or(0)) < thresholds::kLimitingActivityPercent)
        return Neither;
    return tensor > dram ? Arithmetic : Memory;
}

std::vector<KernelActivity> kernelActivity(const Run& run, const std::vector<Spans>& spans) {
    Groups<Sums> byName;
    for (const RankId rank : run.workers)
        addRank(run.trace, run.trace.devices[rank], spans[rank], byName);
    std::vector<KernelActivity> kernels;
    for (const auto* entry : byName.largest([](const Sums& sums) { return sums.time; })) {
        const Sums& sums = entry->value;
        const auto read = sums.mean(2);
        if (const int64_t samples = *std::max_element(sums.samples.begin(), sums.samples.end());
            samples >= thresholds::kFewestSamples)
            kernels.push_back({NameId(entry->key), sums.time, samples, sums.mean(0), sums.mean(1),
                               read ? std::optional(*read + sums.mean(3).value_or(0)) : read});
    }
    return kernels;
}

} // namespace nsx
