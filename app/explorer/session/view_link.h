#pragma once

#include "app/explorer/session/open_run.h"
#include "core/compare/alignment.h"

namespace nsx {

/// Moves two runs' views together, at one scale and a fixed distance in time.
class ViewLink : public QObject {
    Q_OBJECT

public:
    ViewLink(OpenRun& baseline, OpenRun& candidate);

    /// Only while both runs are open.
    void setOn(bool isOn);
    bool isOn() const { return m_isOn; }
    /// Gives the other run the scale of `leader`.
    void follow(OpenRun& leader);
    /// Shows both spans from their starts, on one scale.
    void align(const Alignment& spans);
    /// Moves on by whole steps, which differ in length between the runs.
    void step(OpenRun& leader, int by);

private:
    OpenRun& otherThan(const OpenRun& run) { return &run == &m_candidate ? m_baseline : m_candidate; }
    void rememberOffset();

    OpenRun& m_baseline;
    OpenRun& m_candidate;
    bool m_isOn = false;
    bool m_isMoving = false; ///< While it moves the views itself, they must not answer each other.
    Nanos m_offset = 0;      ///< From the baseline's view to the candidate's.
};

} // namespace nsx
