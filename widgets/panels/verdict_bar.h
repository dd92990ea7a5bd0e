#pragma once

#include "core/findings/explanation.h"

#include <QWidget>

class QGridLayout;
class QLabel;

namespace nsx {

/// The answer in one sentence, with its key figures.
class VerdictBar : public QWidget {
    Q_OBJECT
public:
    explicit VerdictBar(QWidget* parent = nullptr);

    void setVerdict(const Verdict& verdict);

private:
    QLabel* m_caveat;
    QLabel* m_headline;
    QLabel* m_detail;
    QGridLayout* m_figures;
};

} // namespace nsx
