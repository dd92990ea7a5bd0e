#pragma once

#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/host_code/culprits.h"
#include "core/analysis/operators/operator_blame.h"
#include "core/findings/inquiry.h"

namespace nsx {

/// Which of the host's own work a finding is about.
struct WorkChoice {
    std::function<bool(FamilyId)> hasFamily;
    /// Where set, only this part of the work in no range. `stacks` is what the portion is of.
    const StackProfile::Portion* portion = nullptr;
    const StackSet* stacks = nullptr;
    bool isRest = false; ///< All but that part.
};

/// The host's work that keeps the GPU idle, with what the thread was seen to do meanwhile.
class HostWork {
public:
    HostWork(const Inquiry& inquiry, const WorkChoice& choice);

    Loss loss;
    double relayed = 0;
    double inRanges = 0; ///< For unlabelled work, in the steps' own labels.
    OperatorBlame operators;
    /// Of the pieces that are mostly chosen.
    StackProfile stacks;
    StackProfile nativeStacks;

    void describeOsCalls(Finding& finding) const;
    void describeFrameCost(Finding& finding) const;
    /// Says which thread it waits for, where it does.
    bool describeAwaitedThread(Finding& finding) const;

private:
    void addOsCalls(ThreadId thread, Span piece, double share, const WorkChoice& choice);

    const Inquiry& m_inquiry;
    Groups<double> m_osCalls;
    Groups<CallSites> m_osCallers;
    Groups<double> m_awaited; ///< By thread.
    int64_t m_frames = 0;     ///< Of Python, that began meanwhile.
};

} // namespace nsx
