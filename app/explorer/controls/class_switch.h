#pragma once

#include "app/explorer/session/session.h"

#include <QComboBox>

namespace nsx {

/// Restricts every panel, and the export, to the steps of one class.
class ClassSwitch : public QComboBox {
    Q_OBJECT
public:
    explicit ClassSwitch(Session& session);

signals:
    /// A run with one class offers none.
    void hasChoiceChanged(bool hasChoice);

private:
    void refresh(Session& session);
};

} // namespace nsx
