#pragma once

#include "app/explorer/session/session.h"

#include <QComboBox>

namespace nsx {

/// Chooses what the panels describe: the comparison, or one of its runs.
class SubjectSwitch : public QComboBox {
    Q_OBJECT
public:
    explicit SubjectSwitch(Session& session);
};

} // namespace nsx
