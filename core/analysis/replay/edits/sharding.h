#pragma once

#include "core/analysis/replay/edits/edit.h"
#include "core/analysis/replay/timing.h"
#include "core/base/message.h"

namespace nsx {

struct Analysis;

/// The edits `tp`, `allreduce` and `link`: the same layers, split over another number of ranks.
class Sharding {
public:
    Sharding(const Analysis& analysis, StepClass kind, const Edits& edits);

    /// Empty where the run can be projected.
    const Message& refusal() const { return m_refusal; }
    const QStringList& assumptions() const { return m_assumptions; }
    /// `launchCost` is the host's time for one more launch.
    void apply(const Graph& graph, Timing& timing, double launchCost) const;

private:
    void priceAllReduce(const Analysis& analysis, StepClass kind, const Edits& edits);
    void describe(bool lacksKvHeads);
    double shrinkOf(Role role) const;
    void changeAllReduce(const Graph& graph, Timing& timing, NodeId op) const;
    void addAllReduce(const Graph& graph, Timing& timing, NodeId op, double launchCost) const;

    const Run& m_run;
    Index m_from = 1;
    Index m_to = 1;
    double m_attentionShrink = 1;
    bool m_splitsHead = false;
    double m_allReduce = 0;
    /// For all-reduces that were measured, unless the user gave their cost.
    std::optional<double> m_allReduceFactor;
    Message m_refusal;
    QStringList m_assumptions;
};

} // namespace nsx
