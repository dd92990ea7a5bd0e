#include "core/analysis/replay/sample.h"

#include "core/analysis/analysis.h"
#include "core/analysis/thresholds.h"

#include <map>

namespace nsx {
namespace {

/// Enough for a steady mean, and few enough to replay some dozens of times for one report.
constexpr int64_t kSampledKernels = 12'000;
constexpr size_t kShortestStretch = thresholds::kSettlingSteps + 3;
/// So many stretches follow a drift, such as a growing context.
constexpr size_t kSpreadOver = 3;

/// Whether the graph would have to hold much that is no step, such as a warm-up.
bool followsBreak(const Run& run, size_t step) {
    constexpr Index kMostStrayOps = 1000;
    const Step& before = run.steps.list[step - 1];
    const Step::Share share = run.steps.list[step].shares.front();
    const Operations& ops = run.trace.devices[share.rank].ops;
    return before.isWarmup != run.steps.list[step].isWarmup ||
           (before.span.end < share.span.start &&
            ops.firstFrom(share.span.start) - ops.firstFrom(before.span.end) > kMostStrayOps);
}

StepStretch grownFrom(const Run& run, size_t step, size_t before, size_t after) {
    StepStretch stretch = {step, step + 1};
    for (; before > 0 && stretch.first > 0 && !followsBreak(run, stretch.first); --before)
        --stretch.first;
    for (after += before; after > 0 && stretch.last < run.steps.list.size() && !followsBreak(run, stretch.last);
         --after)
        ++stretch.last;
    return stretch;
}

std::vector<StepStretch> united(std::vector<StepStretch> stretches) {
    std::sort(stretches.begin(), stretches.end(), [](StepStretch a, StepStretch b) { return a.first < b.first; });
    std::vector<StepStretch> all;
    for (const StepStretch stretch : stretches) {
        if (!all.empty() && stretch.first < all.back().last)
            all.back().last = std::max(all.back().last, stretch.last);
        else
            all.push_back(stretch);
    }
    return all;
}

/// A stretch's first steps start from the recorded state, and nothing waits for its last.
bool isSettled(const Steps& steps, StepStretch stretch, size_t step) {
    const bool hasLeadIn = step - stretch.first >= thresholds::kSettlingSteps || followsPause(steps, step);
    return hasLeadIn && (step + 1 < stretch.last || (step + 1 < steps.list.size() && followsPause(steps, step + 1)));
}

class Sampler {
public:
    explicit Sampler(const Analysis& analysis) : m_analysis(analysis), m_run(*analysis.run) {
        for (const ClassStats& stats : analysis.classes) {
            std::map<std::pair<bool, bool>, std::vector<size_t>> kinds;
            for (const size_t step : stats.steps)
                kinds[{followsPause(m_run.steps, step), analysis.step(step).isOutlier}].push_back(step);
            for (auto& [traits, steps] : kinds) {
                Nanos time = 0;
                for (const size_t step : steps)
                    time += analysis.step(step).budget.total();
                m_sample.strata.push_back({stats.kind, traits.first, traits.second, steps.size(), stats.aStep(time)});
                m_steps.push_back(std::move(steps));
            }
        }
    }

    Sample take() {
        if (!takeAll()) {
            spreadOver(m_steps.front());
            for (size_t stratum = 0; stratum < m_steps.size(); ++stratum)
                cover(stratum);
        }
        for (size_t stratum = 0; stratum < m_steps.size(); ++stratum) {
            std::vector<Stratum::Member> settled = membersOf(stratum, true);
            m_sample.strata[stratum].members = settled.empty() ? membersOf(stratum, false) : std::move(settled);
        }
        return std::move(m_sample);
    }

private:
    bool takeAll() {
        int64_t kernels = 0;
        for (size_t step = m_analysis.steps.front(); step <= m_analysis.steps.back() && kernels <= kSampledKernels;
             ++step)
            kernels += m_analysis.step(step).kernels;
        if (kernels > kSampledKernels)
            return false;
        for (size_t step = m_analysis.steps.front(); step <= m_analysis.steps.back();
             step = m_sample.stretches.back().last)
            m_sample.stretches.push_back(grownFrom(m_run, step, 0, m_analysis.steps.back() - step));
        return true;
    }

    void add(StepStretch stretch) {
        m_sample.stretches.push_back(stretch);
        m_sample.stretches = united(std::move(m_sample.stretches));
    }

    void spreadOver(const std::vector<size_t>& steps) {
        const int64_t kernels = m_analysis.step(steps[steps.size() / 2]).kernels;
        const size_t count =
            kSampledKernels >= int64_t(kSpreadOver * (kShortestStretch + 2)) * kernels ? kSpreadOver : 1;
        for (size_t i = 0; i < count; ++i)
            add(stretchAround(m_run, steps[steps.size() * (2 * i + 1) / (2 * count)],
                              kSampledKernels / int64_t(count)));
    }

    /// Outliers have different causes, so several are taken: those in which given shares of their time have passed.
    void cover(size_t index) {
        const Stratum& stratum = m_sample.strata[index];
        const ClassStats& stats = *m_analysis.classOf(stratum.kind);
        const double time = stratum.time * double(stats.shares);
        if (thresholds::kNoticeableOneIn * time < double(m_analysis.total.total()) ||
            (!stratum.isOutlier && !membersOf(index, true).empty()))
            return;
        std::vector<size_t> steps = m_steps[index];
        std::stable_sort(steps.begin(), steps.end(), [&](size_t a, size_t b) {
            return m_analysis.step(a).duration() < m_analysis.step(b).duration();
        });
        const size_t count = stratum.isOutlier ? kSpreadOver : 1;
        double passed = 0;
        auto step = steps.begin();
        for (size_t i = 0; i < count; ++i) {
            while (step + 1 != steps.end() && passed + double(m_analysis.step(*step).budget.total()) <
                                                  time * double(2 * i + 1) / double(2 * count))
                passed += double(m_analysis.step(*step++).budget.total());
            add(grownFrom(m_run, *step, stratum.followsPause ? 0 : thresholds::kSettlingSteps, 1));
        }
    }

    std::vector<Stratum::Member> membersOf(size_t stratum, bool onlySettled) const {
        const std::vector<size_t>& steps = m_steps[stratum];
        std::vector<Stratum::Member> members;
        for (size_t i = 0; i < m_sample.stretches.size(); ++i) {
            const StepStretch stretch = m_sample.stretches[i];
            for (auto step = std::lower_bound(steps.begin(), steps.end(), stretch.first);
                 step != steps.end() && *step < stretch.last; ++step) {
                if (!onlySettled || isSettled(m_run.steps, stretch, *step))
                    members.push_back({i, Index(*step - stretch.first)});
            }
        }
        return members;
    }

    const Analysis& m_analysis;
    const Run& m_run;
    Sample m_sample;
    std::vector<std::vector<size_t>> m_steps; ///< By stratum.
};

} // namespace

bool followsPause(const Steps& steps, size_t step) {
    // Processes that run apart have steps of their own, which lie between this rank's.
    constexpr size_t kReach = 64;
    const Step::Share own = steps.list[step].shares.front();
    for (size_t back = 1; back <= std::min(step, kReach); ++back) {
        for (const Step::Share& share : steps.list[step - back].shares) {
            if (share.rank == own.rank)
                return share.span.end != own.span.start;
        }
    }
    return true;
}

StepStretch stretchAround(const Run& run, size_t step, int64_t kernels) {
    const auto count = std::max(kShortestStretch, size_t(kernels / std::max<int64_t>(1, run.steps.list[step].kernels)));
    return grownFrom(run, step, count / 2, count - count / 2 - 1);
}

Sample sampleSteps(const Analysis& analysis) {
    return Sampler(analysis).take();
}

} // namespace nsx
