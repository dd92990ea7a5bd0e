#pragma once

#include "app/explorer/tabs/session_tabs.h"

namespace nsx {

/// The bottom dock's tabs about the two runs together.
class ComparisonTabs : public SessionTabs {
    Q_OBJECT

public:
    explicit ComparisonTabs(Session& session);
};

} // namespace nsx
