#include "core/analysis/comm/late_start.h"
#include "core/findings/rules/rules.h"

namespace nsx {

/// Makes no finding of its own, and keeps the later rules from blaming a rank. A warning says why.
void findLateStart(Inquiry& inquiry, Findings&) {
    if (inquiry.matters(waitForLateStart(inquiry.analysis())))
        inquiry.claim({Part::CommWait});
}

} // namespace nsx
