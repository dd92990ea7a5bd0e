#include "widgets/panels/verdict_bar.h"

#include "widgets/base/labels.h"
#include "widgets/base/layouts.h"

#include <QGridLayout>
#include <QLabel>

namespace nsx {

VerdictBar::VerdictBar(QWidget* parent)
    : QWidget(parent), m_caveat(proseLabel()), m_headline(proseLabel(1.4, QFont::DemiBold)),
      m_detail(muted(proseLabel())), m_figures(new QGridLayout) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    m_headline->setObjectName("headline");
    m_caveat->setObjectName("caveat");
    auto* text = new QVBoxLayout;
    text->setSpacing(2);
    text->addWidget(m_caveat);
    text->addWidget(m_headline);
    text->addWidget(m_detail);
    m_figures->setHorizontalSpacing(22);
    m_figures->setVerticalSpacing(0);
    m_figures->setAlignment(Qt::AlignVCenter);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 7, 18, 7);
    layout->setSpacing(24);
    layout->addLayout(text, 1);
    layout->addLayout(m_figures);
}

void VerdictBar::setVerdict(const Verdict& verdict) {
    m_caveat->setText(proseHtml(verdict.caveat));
    m_caveat->setVisible(!verdict.caveat.isEmpty());
    m_headline->setText(proseHtml(verdict.headline));
    m_detail->setText(proseHtml((verdict.outlook + ' ' + verdict.context).trimmed()));
    clearLayout(*m_figures);
    int column = 0;
    for (const KeyFigure& figure : verdict.figures) {
        QLabel* value = plainLabel(1.55, QFont::DemiBold);
        QLabel* caption = muted(plainLabel(0.92));
        value->setText(figure.value);
        caption->setText(figure.caption);
        m_figures->addWidget(value, 0, column);
        m_figures->addWidget(caption, 1, column++);
    }
}

} // namespace nsx
