#pragma once

#include "core/findings/evidence/host_work.h"

namespace nsx {

/// What a finding is about: a range, a function, or neither.
struct HostSubject {
    QString place; ///< As prose.
    Edit fix;
    FamilyId family = kNoFamily;
    const Culprit* culprit = nullptr;
    /// Where other findings have named the functions that hold more, what they leave.
    const Groups<Charge>* rest = nullptr;

    QString name(const Run& run) const {
        return culprit ? run.hostCode.functions[culprit->function].name : run.traits.families().text(family);
    }
};

/// A `host_bound` finding or, where a few steps hold the loss, one of `slow_steps`.
Finding describeHostWork(const Inquiry& inquiry, const HostWork& work, const HostSubject& subject);

} // namespace nsx
