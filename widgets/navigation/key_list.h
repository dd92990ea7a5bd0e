#pragma once

#include <QDialog>

class QMenuBar;

namespace nsx {

/// Every key, taken from the menus' actions so that it cannot go stale, and what the pointer does.
class KeyList : public QDialog {
    Q_OBJECT
public:
    KeyList(const QMenuBar& menus, QWidget* parent);
};

} // namespace nsx
