#pragma once

#include "core/findings/finding.h"

#include <QFrame>

namespace nsx {

/// A finding: its title and gain, the evidence, the advice, and the ways on from it.
class Card : public QFrame {
    Q_OBJECT
public:
    /// `gain` stands beside the title.
    Card(const Finding& finding, const QString& gain, QWidget* parent = nullptr);

    /// Marks it as the one that was last followed.
    void setCurrent(bool isCurrent);

signals:
    void showRequested();
    void evidenceRequested();
    /// Offered only where the fix is predicted.
    void fixRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor color() const;

    Severity m_severity;
    QWidget* m_gain = nullptr;
    bool m_isCurrent = false;
};

} // namespace nsx
