#include "core/findings/inquiry.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {

Inquiry::Inquiry(const Analysis& analysis)
    : m_analysis(analysis), m_ranks(analysis.run->workers), m_spans(analysis.spans), m_stepSpans(analysis.spans.size()),
      m_graphShare(nsx::graphShare(analysis, analysis.classes.empty() ? nullptr : &analysis.classes.front())) {
    for (size_t place = 0; place < analysis.steps.size(); ++place) {
        for (const Step::Share& share : analysis.step(analysis.steps[place]).shares)
            m_stepSpans[share.rank].push_back({share.span, place});
    }
    for (std::vector<StepSpan>& steps : m_stepSpans)
        std::stable_sort(steps.begin(), steps.end(),
                         [](const StepSpan& a, const StepSpan& b) { return a.span.end < b.span.end; });
    recount();
}

void Inquiry::recount() {
    m_budget = {};
    m_transferBehindHost = 0;
    m_stepBudgets.assign(m_analysis.steps.size(), {});
    m_stepRanks.assign(m_analysis.steps.size(), 0);
    double length = 0;
    double steps = 0;
    for (const RankId rank : m_ranks) {
        const Ledger& ledger = run().ledger(rank);
        const auto blameHost = [&](Budget& budget, const Spans& spans) {
            const Nanos before = budget[Part::CommTransfer];
            nsx::forEachStall(run().accounts[rank].transferBehindHost, spans, [&](const Stall& stall, Span piece) {
                budget[Part::CommTransfer] -= piece.length();
                budget[stall.cause] += piece.length();
            });
            return before - budget[Part::CommTransfer];
        };
        length += double(totalLength(m_analysis.spans[rank]));
        steps += double(m_stepSpans[rank].size());
        m_budget += ledger.budget(m_spans[rank]);
        m_transferBehindHost += mean(double(blameHost(m_budget, m_spans[rank])));
        for (const StepSpan& step : m_stepSpans[rank]) {
            Spans pieces;
            forEachOverlap(m_spans[rank], step.span, [&](Span piece) { pieces.push_back(piece); });
            ++m_stepRanks[step.place];
            m_stepBudgets[step.place] += ledger.budget(pieces);
            blameHost(m_stepBudgets[step.place], pieces);
        }
    }
    m_length = mean(length);
    m_stepsARank = m_analysis.isOfSteps || m_analysis.choice.mode == WindowChoice::Range ? mean(steps) : 0;
}

void Inquiry::charge(Loss& loss, RankId rank, Span piece) const {
    loss.total += mean(double(piece.length()));
    if (piece.length() > loss.longest.length()) {
        loss.longest = piece;
        loss.longestRank = rank;
    }
    const std::vector<StepSpan>& steps = m_stepSpans[rank];
    auto step =
        std::partition_point(steps.begin(), steps.end(), [&](const StepSpan& s) { return s.span.end <= piece.start; });
    for (; step != steps.end() && step->span.start < piece.end; ++step)
        loss.byStep[step->place] += double(step->span.overlap(piece)) / std::max(1, m_stepRanks[step->place]);
}

double Inquiry::inStep(size_t place, Part part) const {
    return ratio(double(m_stepBudgets[place][part]), m_stepRanks[place]);
}

Loss Inquiry::lossTo(std::initializer_list<Part> parts) const {
    Loss loss = emptyLoss();
    for (const Part part : parts) {
        loss.total += mean(double(m_budget[part]));
        for (size_t place = 0; place < loss.byStep.size(); ++place)
            loss.byStep[place] += inStep(place, part);
    }
    // Without steps, the fiftieth of the window that loses most stands for the rest.
    constexpr Nanos kSlices = 50;
    const Span bounds = m_analysis.bounds;
    loss.longestRank = m_ranks.front();
    Nanos most = -1;
    for (Nanos i = 0; i < kSlices; ++i) {
        const Span slice = bounds.slice(i, kSlices);
        const Budget budget = run().ledger(loss.longestRank).budget(slice);
        Nanos lost = 0;
        for (const Part part : parts)
            lost += budget[part];
        if (std::exchange(most, std::max(most, lost)) < lost)
            loss.longest = slice;
    }
    return loss;
}

void Inquiry::claim(std::initializer_list<Part> parts) {
    for (const Part part : parts)
        m_isClaimed[size_t(part)] = true;
}

void Inquiry::claim(const std::vector<Spans>& spans) {
    for (const RankId rank : m_ranks)
        m_spans[rank] = difference(m_spans[rank], spans[rank]);
    recount();
}

void Inquiry::dismiss(const std::vector<RankId>& ranks) {
    std::erase_if(m_ranks, [&](RankId rank) { return std::find(ranks.begin(), ranks.end(), rank) != ranks.end(); });
    recount();
}

double Inquiry::percent(double time) const {
    return percentOf(time, m_length);
}

Cost Inquiry::costOf(const Loss& loss) const {
    // The main class is tried first.
    for (const ClassStats& stats : m_analysis.classes) {
        std::vector<double> losses;
        Cost cost = {0, 0, stats.kind, stats.steps.size() == 1};
        for (size_t place = 0; place < loss.byStep.size(); ++place) {
            if (const Step& step = m_analysis.step(m_analysis.steps[place]); step.kind == stats.kind) {
                losses.push_back(loss.byStep[place]);
                cost.lost += loss.byStep[place] / double(stats.steps.size());
                cost.of += step.duration() / double(stats.steps.size());
            }
        }
        cost.isInMostSteps = medianOf(losses) > cost.lost / 2;
        if (m_stepsARank > 0 && thresholds::kSufferingClassOneIn * percentOf(cost.lost, cost.of) >= percent(loss.total))
            return cost;
    }
    return {loss.total, m_length};
}

Finding Inquiry::open(const char* kind, const Loss& loss) const {
    Finding finding = {.kind = kind, .recoverable = loss.total, .cost = costOf(loss), .percent = percent(loss.total)};
    const Nanos margin = loss.longest.length() / 2;
    finding.events = {EventFilter::Time};
    finding.events.span = Span{loss.longest.start - margin, loss.longest.end + margin}.clippedTo(run().trace.extent);

    std::vector<size_t> places;
    double total = 0;
    for (size_t place = 0; place < loss.byStep.size(); ++place) {
        if (m_analysis.step(m_analysis.steps[place]).kind == finding.cost.kind) {
            places.push_back(place);
            total += loss.byStep[place];
        }
    }
    // The step in which the median nanosecond was lost.
    std::stable_sort(places.begin(), places.end(), [&](size_t a, size_t b) { return loss.byStep[a] < loss.byStep[b]; });
    double passed = 0;
    for (const size_t place : places) {
        finding.events.span = m_analysis.step(m_analysis.steps[place]).span;
        passed += loss.byStep[place];
        if (passed >= total / 2)
            break;
    }
    return finding;
}

Statement Inquiry::timeAStep(double time) const {
    if (time <= 0)
        return "no time";
    return m_stepsARank > 0 ? Statement("%1 a step", figure::Time{time / m_stepsARank})
                            : Statement("%1 in all", figure::Time{time});
}

Statement Inquiry::timeAStep(const Loss& loss) const {
    const Cost cost = costOf(loss);
    return cost.kind && cost.lost > 0 ? Statement("%1 a step", figure::Time{cost.lost}) : timeAStep(loss.total);
}

Statement Inquiry::countAStep(double count, const char* noun) const {
    const bool isByStep = m_stepsARank > 0 && count >= thresholds::kEveryStepShare * m_stepsARank;
    const figure::Count whole = {std::llround(isByStep ? count / m_stepsARank : count), noun};
    if (m_stepsARank == 0)
        return {"%1", whole};
    return isByStep ? Statement("%1 a step", whole)
                    : Statement("%1 in %2", whole, figure::Count{std::llround(m_stepsARank), "step"});
}

void Inquiry::adviseForEngine(Finding& finding, const char* topic) const {
    if (const Engine* engine = run().steps.engine; engine && engine->advice.contains(topic))
        finding.advice << engine->advice[topic];
}

QString placeName(const Run& run, FamilyId family) {
    return family == kNoFamily ? "code without an NVTX range" : named(run.traits.families().text(family));
}

} // namespace nsx
