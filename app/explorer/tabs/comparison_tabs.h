#pragma once

#include "app/explorer/session/session.h"

#include <QTabWidget>

namespace nsx {

/// The bottom dock's tabs about the two runs together.
class ComparisonTabs : public QTabWidget {
    Q_OBJECT
public:
    explicit ComparisonTabs(Session& session);
};

} // namespace nsx
