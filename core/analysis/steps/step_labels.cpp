#include "core/analysis/steps/step_labels.h"

#include "core/analysis/event_filter.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

enum class Tier { User, Engine, Words };

struct Label {
    Span span;
    NameId name;
    FamilyId family;
    ThreadId thread;
};
using Labels = std::vector<Label>;

struct RankSteps {
    StepDrafts drafts;
    Groups<bool> families;
};

class LabelSearch {
public:
    LabelSearch(const Run& run, const RangeMeanings& meanings, const QString& pattern)
        : m_run(run), m_trace(run.trace), m_families(meanings) {
        if (!pattern.isEmpty())
            m_userNames = matchingNames(run, {EventFilter::Pattern, "(?-i)" + pattern});
    }

    const Engine* engineOf(FamilyId family) const { return m_families[family].engine; }

    RankSteps search(const Rank& rank, Tier tier) const {
        const Labels all = stepLikeLabels(rank);
        Labels candidates;
        std::copy_if(all.begin(), all.end(), std::back_inserter(candidates), [&](const Label& label) {
            return tier == Tier::User     ? m_userNames[label.name] != 0
                   : tier == Tier::Engine ? engineOf(label.family) != nullptr
                                          : m_families[label.family].isStepLike();
        });
        if (candidates.empty())
            return {};
        preferLaunchingThreads(rank, candidates);
        if (tier == Tier::Words)
            dropLoops(candidates);
        if (tier != Tier::User)
            dropLoneFamilies(candidates);

        RankSteps steps;
        const Labels chosen = outermost(candidates);
        for (const Label& label : chosen) {
            steps.drafts.push_back({.label = label.span, .ordinal = steps.drafts.size()});
            steps.families[label.family] = true;
        }
        describe(steps.drafts, chosen, all);
        if (chosen.empty() || !assignOperations(rank.ops, steps.drafts, tier))
            return {};
        std::erase_if(steps.drafts, [](const StepDraft& draft) { return draft.kernels == 0; });
        m_families.markWarmup(rank, steps.drafts);
        // What was to be measured has other labels, or none.
        if (tier != Tier::User &&
            std::all_of(steps.drafts.begin(), steps.drafts.end(), std::mem_fn(&StepDraft::isNamedWarmup)))
            return {};
        return steps;
    }

private:
    /// Of all the process's threads, sorted so that a range comes before those inside it.
    Labels stepLikeLabels(const Rank& rank) const {
        Labels labels;
        for (const ThreadId thread : m_trace.processes[rank.process].threads) {
            const Ranges& ranges = m_trace.threads[thread].ranges;
            for (EventId i; i < ranges.size(); ++i) {
                const NameId name = ranges.name[i];
                const FamilyId family = m_run.traits.family(name);
                if (engineOf(family) || m_families[family].isStepLike() || (!m_userNames.empty() && m_userNames[name]))
                    labels.push_back({ranges.span(i), name, family, thread});
            }
        }
        std::stable_sort(labels.begin(), labels.end(), [](const Label& a, const Label& b) {
            return a.span.start != b.span.start ? a.span.start < b.span.start : a.span.end > b.span.end;
        });
        return labels;
    }

    /// A tokenizer's thread may well have a range named "decode".
    void preferLaunchingThreads(const Rank& rank, Labels& labels) const {
        if (std::all_of(labels.begin(), labels.end(),
                        [&](const Label& label) { return label.thread == labels[0].thread; }))
            return;
        std::vector<bool> launches(m_trace.threads.size());
        rank.ops.forEachLauncher([&](ThreadId thread, EventId, EventId) { launches[thread] = true; });
        if (std::any_of(labels.begin(), labels.end(), [&](const Label& label) { return launches[label.thread]; }))
            std::erase_if(labels, [&](const Label& label) { return !launches[label.thread]; });
    }

    /// A range named "decode" around many named "step" is the loop, not the step.
    void dropLoops(Labels& labels) const {
        Groups<std::pair<int64_t, int64_t>> rangesAndSteps;
        const Label* outer = nullptr;
        for (const Label& label : labels) {
            if (!outer || label.span.start >= outer->span.end) {
                outer = &label;
                ++rangesAndSteps[label.family].first;
            } else if (m_families[label.family].saysStep && !m_families[outer->family].saysStep) {
                ++rangesAndSteps[outer->family].second;
            }
        }
        std::erase_if(labels, [&](const Label& label) {
            const auto* counts = rangesAndSteps.find(label.family);
            return counts && counts->second >= thresholds::kStepsInALoop * counts->first;
        });
    }

    /// A prefill may be alone, and so may a label that counts its requests, or the step that a profiler itself marks.
    void dropLoneFamilies(Labels& labels) const {
        Groups<int64_t> counts;
        for (const Label& label : labels)
            ++counts[label.family];
        std::erase_if(labels, [&](const Label& label) {
            if (counts[label.family] > 1 || m_trace.names[label.name].starts_with("ProfilerStep#"))
                return false;
            const StepWork work = workOf(label);
            return work.kind != StepClass::Prefill && !work.requests;
        });
    }

    static Labels outermost(const Labels& labels) {
        Labels kept;
        for (const Label& label : labels) {
            if (kept.empty() || label.span.start >= kept.back().span.end)
                kept.push_back(label);
        }
        return kept;
    }

    StepWork workOf(const Label& label) const {
        return Engines::builtIn().workOf(m_trace.names.text(label.name), m_families[label.family]);
    }

    /// The class comes from the step's own label, else from one inside it, else from one around it.
    void describe(StepDrafts& drafts, const Labels& chosen, const Labels& all) const {
        Groups<std::optional<StepWork>> known;
        const auto work = [&](const Label& label) {
            std::optional<StepWork>& cached = known[label.name];
            if (!cached)
                cached = workOf(label);
            return *cached;
        };
        auto next = all.begin();
        const Label* around = nullptr;
        for (size_t i = 0; i < drafts.size(); ++i) {
            StepDraft& draft = drafts[i];
            draft.work = work(chosen[i]);
            for (; next != all.end() && next->span.start < draft.label.end; ++next) {
                if (!draft.label.contains(next->span))
                    around = work(*next).kind ? &*next : around;
                else if (!draft.work.kind && (next->thread == chosen[i].thread || engineOf(next->family)))
                    draft.work = work(*next);
            }
            if (!draft.work.kind && around && around->span.contains(draft.label))
                draft.work.kind = work(*around).kind;
        }
    }

    /// Gives each step what its process launched during its label. False where the labels own too little to be steps:
    /// under half of the kernels launched from the first to the last, which leaves start-up out of the count.
    bool assignOperations(const Operations& ops, StepDrafts& drafts, Tier tier) const {
        const bool hasLaunches =
            std::any_of(ops.launch.begin(), ops.launch.end(), [](EventId call) { return call != kNone; });
        const Span labelled = {drafts.front().label.start, drafts.back().label.end};
        struct Amount {
            int64_t count = 0;
            Nanos time = 0;
        } all, meanwhile, owned;
        size_t step = 0;
        for (EventId op; op < ops.size(); ++op) {
            if (hasLaunches && ops.launch[op] == kNone)
                continue;
            const Nanos time = m_trace.launchTime(ops, op);
            if (step == drafts.size() || !drafts[step].label.contains(time))
                step = countBefore(drafts, [&](const StepDraft& draft) { return draft.label.end <= time; });
            const bool isOwned = step < drafts.size() && drafts[step].label.contains(time);
            if (isOwned)
                drafts[step].own(ops, op);
            const auto count = [&](Amount& amount, bool isIncluded) {
                amount.count += isIncluded ? 1 : 0;
                amount.time += isIncluded ? ops.duration(op) : 0;
            };
            count(all, !ops.isTransfer(op));
            count(meanwhile, !ops.isTransfer(op) && labelled.contains(time));
            count(owned, !ops.isTransfer(op) && isOwned);
        }
        const auto ownsOneIn = [&](int64_t parts, Amount whole) {
            return owned.count * parts >= whole.count || owned.time >= whole.time / parts;
        };
        if (tier == Tier::User)
            return true;
        // A mere word needs more proof than an engine's label, and a single range most of all.
        return ownsOneIn(2, meanwhile) &&
               (tier == Tier::Engine ||
                ownsOneIn(drafts.size() < thresholds::kFewestSteps ? 2 : thresholds::kLabelledWorkOneIn, all));
    }

    const Run& m_run;
    const Trace& m_trace;
    const RangeMeanings& m_families;
    std::vector<uint8_t> m_userNames;
};

} // namespace

LabelledSteps stepsFromLabels(const Run& run, const RangeMeanings& meanings, const QString& pattern) {
    if (run.traits.families().size() <= 1)
        return {};
    const LabelSearch search(run, meanings, pattern);
    for (const Tier tier : pattern.isEmpty() ? std::vector{Tier::Engine, Tier::Words} : std::vector{Tier::User}) {
        std::vector<RankSteps> found = parallelMap(
            run.workers.size(), [&](size_t i) { return search.search(run.trace.devices[run.workers[i]], tier); });
        if (std::all_of(found.begin(), found.end(), [](const RankSteps& steps) { return steps.drafts.empty(); }))
            continue;
        LabelledSteps steps = {.mayBeLoops = tier == Tier::Words};
        Groups<bool> isListed;
        for (RankSteps& rank : found) {
            for (const auto& entry : rank.families) {
                const auto family = FamilyId(entry.key);
                if (!std::exchange(isListed[family], true))
                    steps.families.push_back(family);
                steps.mayBeLoops &= !meanings[family].saysStep;
                steps.engine = steps.engine ? steps.engine : search.engineOf(family);
            }
            steps.byWorker.push_back(std::move(rank.drafts));
        }
        return steps;
    }
    return {};
}

} // namespace nsx
