#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include <optional>

namespace nsx {

/// Lends the bottom dock more height while a page needs it, and takes that back unless the user has resized it since.
class TabRoom : public QObject {
    Q_OBJECT

public:
    TabRoom(QMainWindow& docks, QDockWidget& dock);

    /// While the pointer is over the dock it does not shrink, or the tabs would move from under it.
    void setNeeded(bool isNeeded);
    void takeBack();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Loan {
        int before;
        int after;
    };

    void resize(int height);

    QMainWindow& m_docks;
    QDockWidget& m_dock;
    std::optional<Loan> m_loan;
    bool m_isNeeded = false;
};

} // namespace nsx
