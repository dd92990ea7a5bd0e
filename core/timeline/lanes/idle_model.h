#pragma once

#include "core/timeline/track_model.h"

namespace nsx {

/// The gaps of a rank that are long enough to label. Each has its main cause and, as its name, the range that the host
/// was in. A long one has its function too.
class IdleModel : public TrackModel {
public:
    IdleModel(const Timeline& timeline, RankId rank);

    const Events& events() const override { return m_gaps; }
    QString label(EventId event) const override;
    QString shortLabel(EventId event) const override;
    std::optional<Part> part(EventId event) const override { return m_causes[event]; }
    void addDetails(EventId event, EventDetails& details) const override;

private:
    struct HostState {
        FunctionId function;
        Activity activity = Activity::None;
        bool waitsForGil = false;
        bool isShared = false; ///< With other functions.
    };
    bool isPause(Span gap) const { return 2 * overlapWith(m_run.steps.pauses, gap) > gap.length(); }
    void noteHostState(Span gap, Part cause);

    RankId m_rank;
    Events m_gaps;
    Column<Part> m_causes;
    std::vector<bool> m_isShared; ///< By gap, whether other ranges hold much of it.
    Groups<HostState> m_states;   ///< By gap, where anything is known.
};

} // namespace nsx
