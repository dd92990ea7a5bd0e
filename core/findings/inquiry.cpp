#include "core/findings/inquiry.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {

Inquiry::Inquiry(const Analysis& analysis, std::vector<RankId> ranks)
    : m_analysis(analysis), m_ranks(std::move(ranks)), m_spans(analysis.spans), m_stepSpans(analysis.spans.size()),
      m_claimedInStep(analysis.steps.size()) {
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
    // Most steps are unclaimed on all their ranks, and have their budget already.
    std::vector<size_t> wholeShares(m_analysis.steps.size());
    for (const RankId rank : m_ranks) {
        for (const StepSpan& step : m_stepSpans[rank])
            wholeShares[step.place] += overlapWith(m_spans[rank], step.span) == step.span.length() ? 1 : 0;
    }
    const auto isWhole = [&](size_t place) { return wholeShares[place] == stepAt(place).shares.size(); };
    for (size_t place = 0; place < m_stepBudgets.size(); ++place) {
        if (isWhole(place))
            m_stepBudgets[place] = stepAt(place).budget;
    }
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
            nsx::forEachStall(run().accounts[rank].waitBehindHost, m_blamesLateHosts ? spans : Spans(),
                              [&](const Stall& stall, Span piece) {
                                  budget[Part::CommWait] -= piece.length();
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
            if (!isWhole(step.place))
                m_stepBudgets[step.place] += ledger.budget(pieces);
            blameHost(m_stepBudgets[step.place], pieces);
        }
    }
    for (size_t place = 0; place < m_claimedInStep.size(); ++place) {
        for (size_t part = 0; part < kPartCount && m_claimedInStep[place].any(); ++part)
            m_budget.parts[part] -=
                m_claimedInStep[place][part] ? std::exchange(m_stepBudgets[place].parts[part], 0) : 0;
    }
    m_length = mean(length);
    m_stepsARank = m_analysis.isOfSteps || m_analysis.choice.mode == WindowChoice::Range ? mean(steps) : 0;
}

void Inquiry::charge(Loss& loss, RankId rank, Span piece, double share) const {
    loss.total += share * mean(double(piece.length()));
    if (share * double(piece.length()) > double(loss.longest.length())) {
        loss.longest = piece;
        loss.longestRank = rank;
    }
    const std::vector<StepSpan>& steps = m_stepSpans[rank];
    auto step =
        std::partition_point(steps.begin(), steps.end(), [&](const StepSpan& s) { return s.span.end <= piece.start; });
    for (; step != steps.end() && step->span.start < piece.end; ++step)
        loss.byStep[step->place] += share * double(step->span.overlap(piece)) / std::max(1, m_stepRanks[step->place]);
}

bool Inquiry::isUndivided(RankId rank, Span span) const {
    const std::vector<StepSpan>& steps = m_stepSpans[rank];
    const auto step =
        std::partition_point(steps.begin(), steps.end(), [&](const StepSpan& s) { return s.span.end <= span.start; });
    return overlapWith(m_spans[rank], span) == span.length() &&
           (step == steps.end() || step->span.contains(span) || !step->span.overlaps(span));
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

void Inquiry::claim(const std::vector<size_t>& places, const std::vector<Part>& parts) {
    for (const size_t place : places) {
        for (const Part part : parts)
            m_claimedInStep[place].set(size_t(part));
    }
    recount();
}

void Inquiry::blameLateHosts() {
    m_blamesLateHosts = std::any_of(m_ranks.begin(), m_ranks.end(),
                                    [&](RankId rank) { return !run().accounts[rank].waitBehindHost.empty(); });
    if (m_blamesLateHosts)
        recount();
}

void Inquiry::dismiss(const std::vector<RankId>& ranks) {
    std::vector<bool> isDismissed(m_spans.size());
    for (const RankId rank : ranks)
        isDismissed[rank] = true;
    std::erase_if(m_ranks, [&](RankId rank) { return isDismissed[rank]; });
    recount();
}

double Inquiry::percent(double time) const {
    return percentOf(time, m_length);
}

Cost Inquiry::costIn(const Loss& loss, std::optional<StepClass> kind) const {
    if (!kind)
        return {loss.total, m_length};
    const ClassStats& stats = *m_analysis.classOf(*kind);
    std::vector<double> losses;
    Cost cost = {0, stats.mean, kind, stats.steps.size() == 1};
    for (size_t place = 0; place < loss.byStep.size(); ++place) {
        if (stepAt(place).kind == kind) {
            losses.push_back(loss.byStep[place]);
            cost.lost += loss.byStep[place] / double(stats.steps.size());
        }
    }
    // The first step has no gap before it.
    const auto spared =
        double(std::count_if(losses.begin(), losses.end(), [&](double lost) { return lost < cost.lost / 4; }));
    cost.isInMostSteps =
        spared <= std::max(losses.size() > 2 ? 1.0 : 0.0, (1 - thresholds::kEveryStepShare) * double(losses.size()));
    return cost;
}

Cost Inquiry::costOf(const Loss& loss) const {
    // The main class is tried first.
    for (const ClassStats& stats : m_analysis.classes) {
        const Cost cost = costIn(loss, stats.kind);
        if (m_stepsARank > 0 && thresholds::kSufferingClassOneIn * percentOf(cost.lost, cost.of) >= percent(loss.total))
            return cost;
    }
    return costIn(loss, std::nullopt);
}

Finding Inquiry::open(const char* kind, const Loss& loss) const {
    Finding finding = {.kind = kind, .recoverable = loss.total, .cost = costOf(loss), .percent = percent(loss.total)};
    const Nanos margin = loss.longest.length() / 2;
    finding.events = {EventFilter::Time};
    finding.events.span = Span{loss.longest.start - margin, loss.longest.end + margin}.clippedTo(run().trace.extent);

    std::vector<size_t> places;
    double total = 0;
    for (size_t place = 0; place < loss.byStep.size(); ++place) {
        if (stepAt(place).kind == finding.cost.kind) {
            places.push_back(place);
            total += loss.byStep[place];
        }
    }
    // The step in which the median nanosecond was lost.
    std::stable_sort(places.begin(), places.end(), [&](size_t a, size_t b) { return loss.byStep[a] < loss.byStep[b]; });
    double passed = 0;
    for (const size_t place : places) {
        finding.events.span = stepAt(place).span;
        passed += loss.byStep[place];
        if (passed >= total / 2)
            break;
    }
    return finding;
}

Inquiry Inquiry::focusedOn(std::optional<StepClass> kind) const {
    Inquiry focus = *this;
    focus.m_focus = kind;
    if (!kind || m_analysis.classOf(*kind)->spans == m_analysis.spans)
        return focus;
    for (const RankId rank : m_ranks) {
        focus.m_spans[rank] = intersection(m_spans[rank], m_analysis.classOf(*kind)->spans[rank]);
        std::erase_if(focus.m_stepSpans[rank], [&](const StepSpan& step) { return stepAt(step.place).kind != kind; });
    }
    focus.recount();
    return focus;
}

CommSummary Inquiry::comm() const {
    const auto& spans = m_focus ? m_analysis.classOf(*m_focus)->spans : m_analysis.spans;
    return spans == m_analysis.spans ? m_analysis.comm : summarizeComm(run(), spans);
}

Statement Inquiry::timeAStep(double time) const {
    if (time <= 0)
        return "no time";
    return m_focus && m_stepsARank > 0 ? Statement("%1 %2", figure::Time{time / m_stepsARank}, aStepOf(*m_focus))
                                       : Statement("%1 in all", figure::Time{time});
}

Statement Inquiry::countAStep(double count, const char* noun) const {
    if (!m_focus || m_stepsARank == 0)
        return {"%1", figure::Count{std::llround(count), noun}};
    if (count >= thresholds::kEveryStepShare * m_stepsARank)
        return {"%1 %2", figure::Count{std::llround(count / m_stepsARank), noun}, aStepOf(*m_focus)};
    return {"%1 in %2", figure::Count{std::llround(count), noun},
            figure::Count{std::llround(m_stepsARank), stepNoun(*m_focus)}};
}

void Inquiry::adviseForEngine(Finding& finding, const char* topic) const {
    if (const Engine* engine = run().steps.engine; engine && engine->advice.contains(topic))
        finding.advice << engine->advice[topic];
}

QString placeName(const Run& run, FamilyId family) {
    return family == kNoFamily ? "code without a range of its own" : named(run.traits.families().text(family));
}

} // namespace nsx
