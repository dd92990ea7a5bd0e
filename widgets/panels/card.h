#pragma once

#include "core/findings/finding.h"

#include <QFrame>

namespace nsx {

/// A finding: its title and gain, the evidence, the advice, and a way to the timeline.
class Card : public QFrame {
    Q_OBJECT
public:
    /// `gain` stands beside the title.
    Card(const Finding& finding, const QString& gain, QWidget* parent = nullptr);

signals:
    void showRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QColor color() const;

    Severity m_severity;
    QWidget* m_gain = nullptr;
};

} // namespace nsx
