#include "app/explorer/tab_room.h"

#include <QApplication>
#include <QLayout>

namespace nsx {

TabRoom::TabRoom(QMainWindow& docks, QDockWidget& dock) : QObject(&docks), m_docks(docks), m_dock(dock) {
    dock.installEventFilter(this);
}

void TabRoom::resize(int height) {
    m_docks.resizeDocks({&m_dock}, {height}, Qt::Vertical);
    m_docks.layout()->activate();
}

void TabRoom::setNeeded(bool isNeeded) {
    m_isNeeded = isNeeded;
    const int before = m_dock.height();
    const int wanted = std::min(m_docks.window()->height() * 48 / 100, 30 * m_dock.fontMetrics().height());
    if (isNeeded && wanted > before) {
        resize(wanted);
        m_loan = {m_loan && m_loan->after == before ? m_loan->before : before, m_dock.height()};
    } else if (!isNeeded && !m_dock.underMouse()) {
        takeBack();
    }
}

void TabRoom::takeBack() {
    if (const std::optional<Loan> loan = std::exchange(m_loan, {}); loan && loan->after == m_dock.height())
        resize(loan->before);
}

bool TabRoom::eventFilter(QObject*, QEvent* event) {
    // A list that opens from the dock takes the pointer too.
    if (event->type() == QEvent::Leave && !m_isNeeded && !QApplication::activePopupWidget())
        takeBack();
    return false;
}

} // namespace nsx
