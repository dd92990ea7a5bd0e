#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/thresholds.h"
#include "core/findings/finding.h"

#include <bitset>

namespace nsx {

/// Time lost to one cause, as the mean over the ranks in question.
struct Loss {
    double total = 0;
    std::vector<double> byStep; ///< Parallel to Analysis::steps.
    /// The longest single piece, to show where there are no steps.
    Span longest;
    RankId longestRank;
};

/// The time that no finding has claimed yet, which the rules work through in turn, and the words that they share.
class Inquiry {
public:
    explicit Inquiry(const Analysis& analysis) : Inquiry(analysis, analysis.run->workers) {}
    Inquiry(const Analysis& analysis, std::vector<RankId> ranks);

    const Analysis& analysis() const { return m_analysis; }
    const Run& run() const { return *m_analysis.run; }
    const std::vector<RankId>& ranks() const { return m_ranks; }
    const Spans& spans(RankId rank) const { return m_spans[rank]; }
    /// Summed over `ranks()`.
    const Budget& budget() const { return m_budget; }
    double mean(double sum) const { return sum / double(m_ranks.size()); }

    Loss emptyLoss() const { return {0, std::vector<double>(m_analysis.steps.size())}; }
    /// Adds a piece of one rank's time, or that share of it.
    void charge(Loss& loss, RankId rank, Span piece, double share = 1) const;
    /// Whether all of it is unclaimed, and no step begins or ends inside it.
    bool isUndivided(RankId rank, Span span) const;
    Loss lossTo(std::initializer_list<Part> parts) const;
    /// The mean rank's budget in the step at `place` of Analysis::steps.
    double inStep(size_t place, Part part) const;

    /// Calls `visit(rank, stall, piece)` for the unclaimed stalls with that cause.
    template <typename Visit>
    void forEachStall(Part cause, const Visit& visit) const {
        for (const RankId rank : m_ranks) {
            const auto visitMatch = [&](const Stall& stall, Span piece) {
                if (stall.cause == cause)
                    visit(rank, stall, piece);
            };
            nsx::forEachStall(run().accounts[rank].stalls, m_spans[rank], visitMatch);
            nsx::forEachStall(run().accounts[rank].transferBehindHost, m_spans[rank], visitMatch);
            if (m_blamesLateHosts)
                nsx::forEachStall(run().accounts[rank].waitBehindHost, m_spans[rank], visitMatch);
        }
    }

    bool isClaimed(Part part) const { return m_isClaimed[size_t(part)]; }
    void claim(std::initializer_list<Part> parts);
    /// Takes those spans, by rank, out of all later findings.
    void claim(const std::vector<Spans>& spans);
    /// Takes those parts of the steps at `places` out of all later findings.
    void claim(const std::vector<size_t>& places, const std::vector<Part>& parts);
    /// From now on, a wait for a rank whose host had stalled counts as that stall.
    void blameLateHosts();
    /// Takes those ranks out of all later findings.
    void dismiss(const std::vector<RankId>& ranks);
    /// The mean rank's transfer that `budget()` counts for the host instead.
    double transferBehindHost() const { return m_transferBehindHost; }

    double percent(double time) const;
    /// Whether it reaches the share of the window that a finding needs.
    bool matters(double time) const { return time > 0 && percent(time) >= thresholds::kFindingPercent; }

    /// A finding with its recoverable time, its cost, and a typical span of that loss.
    Finding open(const char* kind, const Loss& loss) const;
    /// Gives the finding its edits, and replays the steps of its class with them.
    void predictFix(Finding& finding, const Edits& edits) const {
        finding.fix = predict(m_analysis, edits, finding.cost.kind);
    }
    /// The same loss for a step of that class, or for the whole window.
    Cost costIn(const Loss& loss, std::optional<StepClass> kind) const;

    /// Only the steps of that class or, without one, the whole window. "A step" is always one of a single class, so
    /// evidence is gathered from this.
    Inquiry focusedOn(std::optional<StepClass> kind) const;
    /// The collectives of the steps in focus, or of the window.
    CommSummary comm() const;
    /// "3.90 ms a decode step" for the mean rank's `time`; "in all" unless a class is in focus.
    Statement timeAStep(double time) const;
    /// "8 calls a step" for the mean rank's `count`, likewise.
    Statement countAStep(double count, const char* noun) const;
    double stepsARank() const { return m_stepsARank; }
    const Step& stepAt(size_t place) const { return m_analysis.step(m_analysis.steps[place]); }

    bool isTraining() const { return run().traits.isTraining(); }
    /// Adds what engines.json says on `topic` for this run's engine, if anything.
    void adviseForEngine(Finding& finding, const char* topic) const;

private:
    struct StepSpan {
        Span span;
        size_t place;
    };
    void recount();
    Cost costOf(const Loss& loss) const;

    const Analysis& m_analysis;
    std::vector<RankId> m_ranks;
    By<RankId, std::vector<Spans>> m_spans;
    By<RankId, std::vector<std::vector<StepSpan>>> m_stepSpans;
    Budget m_budget;
    std::vector<Budget> m_stepBudgets;
    std::vector<int> m_stepRanks;
    std::vector<std::bitset<kPartCount>> m_claimedInStep;
    std::optional<StepClass> m_focus;
    bool m_blamesLateHosts = false;
    double m_length = 0;
    double m_transferBehindHost = 0;
    double m_stepsARank = 0;
    std::array<bool, kPartCount> m_isClaimed{};
};

/// "`detokenize`", or words for being in no range.
QString placeName(const Run& run, FamilyId family);

} // namespace nsx
