#include "core/analysis/replay/prediction.h"

#include "core/analysis/analysis.h"
#include "core/analysis/replay/edits/editor.h"
#include "core/analysis/replay/replay.h"
#include "core/analysis/thresholds.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

class Predictor {
public:
    Predictor(const Analysis& analysis, Editor& editor, Prediction& prediction)
        : m_run(*analysis.run), m_replay(*analysis.replay), m_editor(editor), m_prediction(prediction) {
        m_schedules.reserve(m_replay.graphs.size());
        for (const Graph& graph : m_replay.graphs)
            m_schedules.emplace_back(graph, editor.timingOf(graph));
        m_lengths = measureStrata(m_replay.sample, m_schedules, editor.has(Edit::Fill));
        if (editor.has(Edit::Steady))
            capAtMedian();
    }

    void predict() {
        const std::vector<Stratum>& strata = m_replay.sample.strata;
        std::vector<double> times(strata.size());
        double change = 0;
        double hostBound = 0;
        Part hostPart = Part::Launch;
        for (size_t i = 0; i < strata.size(); ++i) {
            if (strata[i].kind != m_prediction.kind)
                continue;
            const double host = hostTimeOf(i);
            times[i] =
                strata[i].count == 1 && strata[i].followsPause && !strata[i].isOutlier ? timeOfFirstStep(i) : timeOf(i);
            change += times[i] - strata[i].time;
            if (host > thresholds::kUnsettledFactor * m_lengths[i].total && times[i] > hostBound) {
                hostBound = times[i];
                hostPart = m_lengths[i].hostPart;
            }
        }
        // The first measured step begins where an unmeasured one ends, and that may have moved a little further.
        const double step =
            std::max(0.0, m_prediction.before + (m_editor.onlySpeedsUp() ? std::min(0.0, change) : change));
        m_prediction.step = step;
        if (2 * hostBound > step)
            m_prediction.limit = hostPart;
        else
            findLimit(criticalPathOf(m_run, m_replay.sample, m_schedules, times, m_prediction.kind));
    }

    /// The step nearest to the mean, unless the edits hardly change that one and do change others.
    void draw() {
        struct Candidate {
            Stratum::Member member;
            double length = 0;
            double change = 0;
        };
        std::vector<Candidate> all;
        for (size_t i = 0; i < m_lengths.size(); ++i) {
            const Stratum& stratum = m_replay.sample.strata[i];
            for (size_t j = 0; stratum.kind == m_prediction.kind && j < stratum.members.size(); ++j) {
                const double length = m_replay.unedited[i].steps[j];
                if (!m_replay.graphs[stratum.members[j].stretch].steps[stratum.members[j].step].empty())
                    all.push_back({stratum.members[j], length, std::abs(m_lengths[i].steps[j] - length)});
            }
        }
        if (all.empty())
            return;
        const double mean = m_prediction.before;
        auto shown = std::min_element(all.begin(), all.end(), [mean](auto& a, auto& b) {
            return std::abs(a.length - mean) < std::abs(b.length - mean);
        });
        if (const double change = std::abs(m_prediction.step.value_or(mean) - mean);
            change > (thresholds::kUnsettledFactor - 1) * mean && 4 * shown->change < change)
            shown = std::max_element(all.begin(), all.end(), [](auto& a, auto& b) { return a.change < b.change; });
        const Schedule& schedule = m_schedules[shown->member.stretch];
        const Graph::Share& share = schedule.graph.steps[shown->member.step].front();
        m_prediction.recorded = pictureOf(m_run, Schedule(schedule.graph, Timing(schedule.graph)), share);
        m_prediction.predicted = pictureOf(m_run, schedule, share);
    }

private:
    double hostTimeOf(size_t stratum) const {
        const StratumLength& before = m_replay.unedited[stratum];
        return m_editor.has(Edit::Steady) || m_editor.has(Edit::Punctual)
                   ? 0
                   : m_lengths[stratum].hostTime * std::min(1.0, ratio(before.total, before.hostTime));
    }

    /// What the stratum adds to the mean step after the edits.
    double timeOf(size_t stratum) const {
        const double before = m_replay.unedited[stratum].total;
        const double after = std::max({m_lengths[stratum].total, hostTimeOf(stratum), 0.0});
        return m_replay.sample.strata[stratum].time * (before > 0 ? after / before : 1);
    }

    /// A capture's first step is often slow with cold caches. That excess would swamp a much shorter step, so it
    /// shrinks with the ordinary ones.
    double timeOfFirstStep(size_t first) const {
        const std::vector<Stratum>& strata = m_replay.sample.strata;
        for (size_t i = 0; i < strata.size(); ++i) {
            if (strata[i].kind == m_prediction.kind && !strata[i].followsPause && !strata[i].isOutlier &&
                strata[i].count >= thresholds::kFewestSteps)
                return std::min(timeOf(first), timeOf(i) * std::max(1.0 / double(strata[i].count),
                                                                    ratio(strata[first].time, strata[i].time)));
        }
        return timeOf(first);
    }

    void capAtMedian() {
        std::vector<double> usual;
        for (size_t i = 0; i < m_lengths.size(); ++i) {
            if (const Stratum& stratum = m_replay.sample.strata[i];
                stratum.kind == m_prediction.kind && !stratum.isOutlier)
                usual.insert(usual.end(), m_lengths[i].steps.begin(), m_lengths[i].steps.end());
        }
        const double median = medianOf(usual);
        for (size_t i = 0; !usual.empty() && i < m_lengths.size(); ++i) {
            m_lengths[i].total = 0;
            for (double& step : m_lengths[i].steps)
                m_lengths[i].total += step = std::min(step, median);
        }
    }

    /// Under ranges for each operator the host's time is in many entries, so they count together.
    void findLimit(const CriticalPath& path) {
        std::array<double, kPartCount> byPart{};
        for (const CriticalPath::Entry& entry : path.entries)
            byPart[size_t(entry.part)] += entry.time;
        m_prediction.limit = path.entries.empty()
                                 ? Part::Unknown
                                 : Part(std::max_element(byPart.begin(), byPart.end()) - byPart.begin());
        for (const CriticalPath::Entry& entry : path.entries) {
            if (entry.part == m_prediction.limit && 2 * entry.time > byPart[size_t(entry.part)])
                m_prediction.limitingRange = m_run.traits.families().text(entry.family);
        }
    }

    const Run& m_run;
    const Replay& m_replay;
    Editor& m_editor;
    Prediction& m_prediction;
    std::vector<Schedule> m_schedules;
    std::vector<StratumLength> m_lengths;
};

QStringList doubtAboutSideWork(const Analysis& analysis, const Prediction& prediction) {
    Graph::SideWork busiest;
    for (const Graph& graph : analysis.replay->graphs)
        busiest = graph.sideWork.aStep > busiest.aStep ? graph.sideWork : busiest;
    const bool isEdited = std::any_of(prediction.edits.begin(), prediction.edits.end(), [&](const Edit& edit) {
        return familyNamed(*analysis.run, edit.range()) == busiest.family;
    });
    if (isEdited || busiest.aStep <= prediction.step.value_or(0) || prediction.step >= prediction.before)
        return {};
    return {fill("Another thread spends %1 a step in %2. If the steps need that work, they cannot be shorter.",
                 formatDuration(busiest.aStep), named(analysis.run->traits.families().text(busiest.family)))};
}

Message refusalOf(const Analysis& analysis, const Prediction& prediction) {
    try {
        requireRanges(*analysis.run, prediction.edits);
    } catch (const Error& error) {
        return Message::tr("%1 %2").with(error.cause(), error.remedy());
    }
    const Replay& replay = *analysis.replay;
    const auto isSampled = [&](const Stratum& stratum) {
        return stratum.kind == prediction.kind && !stratum.members.empty();
    };
    return !replay.isSound() || std::any_of(replay.sample.strata.begin(), replay.sample.strata.end(), isSampled)
               ? replay.refusal
               : Message::tr("Steps of this class take too little of the time to be replayed. Analyse them alone.");
}

} // namespace

std::optional<double> Prediction::changePercent() const {
    return step ? std::optional(percentOf(*step - before, before)) : std::nullopt;
}

Message Prediction::limitNoun() const {
    switch (limit) {
    case Part::CommWait:
    case Part::CommTransfer: return Message::tr("communication");
    case Part::Copy:
    case Part::CopyCall: return Message::tr("copies");
    case Part::Queued: return Message::tr("the gaps between kernels");
    case Part::Sync: return Message::tr("synchronizing");
    case Part::Alloc: return Message::tr("allocating");
    case Part::Load: return Message::tr("loading code");
    case Part::Launch: return Message::tr("launching");
    case Part::Host:
        return limitingRange.isEmpty() ? Message::tr("the host's own work")
                                       : Message::tr("the host's work in %1").with(named(limitingRange));
    case Part::Profiler: return Message::tr("the profiler");
    case Part::Unknown: return Message::tr("nothing that the trace shows");
    case Part::Other: return Message::tr("kernels of no known category");
    case Part::Graph: return Message::tr("the kernels inside graphs");
    default: return Message::tr("%1 kernels").with(categoryNoun(limit));
    }
}

Message Prediction::summary() const {
    if (!step)
        return refusal;
    const bool isProjected =
        std::any_of(edits.begin(), edits.end(), [](const Edit& edit) { return edit.kind == Edit::Tp; });
    const double percent = changePercent().value_or(0);
    return (isProjected ? Message::tr("The mean step is projected to go from %1 to %2 (%3), limited by %4.")
                        : Message::tr("The mean step would go from %1 to %2 (%3), limited by %4."))
        .with(formatDuration(before), formatDuration(*step),
              (percent < 0 ? "-" : "+") + formatPercent(std::abs(percent)), limitNoun());
}

Prediction predict(const Analysis& analysis, const Edits& edits, std::optional<StepClass> kind, Pictures pictures) {
    Prediction prediction = {
        edits, kind.value_or(analysis.classes.empty() ? StepClass::Common : analysis.classes.front().kind)};
    if (const ClassStats* steps = analysis.classOf(prediction.kind))
        prediction.before = steps->mean;
    if (prediction.refusal = refusalOf(analysis, prediction); !prediction.refusal.isEmpty())
        return prediction;
    Editor editor(analysis, edits, prediction.kind);
    if (prediction.refusal = editor.refusal(); !prediction.refusal.isEmpty())
        return prediction;
    Predictor predictor(analysis, editor, prediction);
    predictor.predict();
    if (pictures == Pictures::With)
        predictor.draw();
    prediction.assumptions = editor.assumptions() + doubtAboutSideWork(analysis, prediction) + analysis.replay->doubts;
    if (prediction.limit == Part::Launch && prediction.step != prediction.before)
        prediction.assumptions << "The host launches as fast as it did here. That speed often differs by 10% or more "
                                  "from run to run.";
    return prediction;
}

std::vector<Prediction> predictScenarios(const Analysis& analysis, const QStringList& scenarios, Pictures pictures) {
    return parallelMap(size_t(scenarios.size()),
                       [&](size_t i) { return predict(analysis, parseEdits(scenarios[qsizetype(i)]), {}, pictures); });
}

} // namespace nsx
