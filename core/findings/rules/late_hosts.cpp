#include "core/findings/rules/rules.h"

namespace nsx {

/// Makes no finding of its own. With no straggler to blame, a stall that strikes one rank after another is one loss
/// with the waiting that it causes, and the rules for stalls report it.
void findLateHosts(Inquiry& inquiry, Findings&) {
    if (!inquiry.isClaimed(Part::CommWait))
        inquiry.blameLateHosts();
}

} // namespace nsx
