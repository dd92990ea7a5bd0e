#pragma once

#include "app/explorer/session/session.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;
class QToolButton;

namespace nsx {

/// Finds events by name, dims the rest, and steps through the matches.
class SearchBox : public QWidget {
    Q_OBJECT
public:
    explicit SearchBox(Session& session);

    void activate();
    void step(bool forward);

signals:
    /// The user has pressed Escape.
    void dismissed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    EventFilter filter() const;
    /// Whether the focused run shows this search's matches.
    bool isLit() const;
    void showCount();

    Session& m_session;
    QLineEdit* m_text;
    QToolButton* m_isPattern;
    QLabel* m_count;
    QTimer m_typing;
};

} // namespace nsx
