#pragma once

#include "core/analysis/replay/edits/graph_runs.h"
#include "core/analysis/replay/edits/sharding.h"

namespace nsx {

struct Replay;

/// Turns edits into the timings of a replay's graphs, and says what it had to assume.
class Editor {
public:
    /// The ranges and functions that the edits name must exist. `kind` is the class whose messages a projection is
    /// sized for.
    Editor(const Analysis& analysis, Edits edits, StepClass kind);

    Message refusal() const { return m_sharding ? m_sharding->refusal() : Message(); }
    Timing timingOf(const Graph& graph);
    /// Complete once all graphs have had their timing.
    QStringList assumptions() const;

    bool has(Edit::Kind kind) const;
    /// Whether nothing takes longer after them.
    bool onlySpeedsUp() const;

private:
    /// One graph, while it is edited.
    struct Work {
        const Graph& graph;
        Timing timing;
        std::vector<bool> gone;

        std::span<double> lagsTo(NodeId node);
        /// It takes no time and waits for nothing on the GPU.
        void erase(NodeId node);
    };

    // Each returns whether it found anything to change.
    bool apply(const Edit& edit, Work& work) const;
    bool remove(const QString& range, Work& work) const;
    bool scale(const Edit& edit, Work& work) const;
    bool dropSyncs(const QString& range, Work& work) const;
    bool pin(double gbps, Work& work) const;
    bool untrace(Work& work) const;
    bool meetEarlier(Edit::Kind kind, Work& work) const;
    bool cutOut(Work& work) const;
    bool dropGilWaits(Work& work) const;
    bool editFunction(const Edit& edit, Work& work) const;

    bool namesFunction(const Edit& edit) const;
    std::vector<bool> scopesWithin(const Graph& graph, const QString& range) const;
    QString assumptionOf(const Edit& edit) const;
    double profilersShare() const;
    void choosePinnedRate();
    void findLostTime(const Analysis& analysis);

    const Run& m_run;
    const Replay& m_replay;
    Edits m_edits; ///< In the order in which they are applied.
    std::vector<bool> m_hasChanged;
    std::optional<Sharding> m_sharding;
    double m_pinnedGbps = 0;
    bool m_isPinnedRateMeasured = false;
    std::vector<Spans> m_lostByProcess; ///< To a CPU quota, or to rebuilding graphs.
};

} // namespace nsx
