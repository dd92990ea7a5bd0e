#include "widgets/panels/card.h"

#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace nsx {

Card::Card(const Finding& finding, const QString& gain, QWidget* parent)
    : QFrame(parent), m_severity(finding.severity()) {
    setAccessibleName(QString(finding.title).remove('`'));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(13, 8, 10, 6);
    layout->setSpacing(5);

    QLabel* title = proseLabel(1.05, QFont::DemiBold);
    title->setText(proseHtml(finding.title));
    QLabel* figure = plainLabel(1, QFont::DemiBold);
    figure->setText(gain);
    m_gain = figure;
    auto* head = new QHBoxLayout;
    head->addWidget(title, 1);
    head->addWidget(figure, 0, Qt::AlignTop);
    layout->addLayout(head);

    const auto addText = [layout](QLabel* label, const QStringList& sentences) {
        label->setText(proseHtml(sentences.join(' ')));
        layout->addWidget(label);
        label->setVisible(!sentences.isEmpty());
    };
    addText(muted(proseLabel()), textsOf(finding.evidence));
    addText(proseLabel(), finding.advice);

    auto* show = new QPushButton(tr("Show in the timeline"));
    show->setObjectName("link");
    show->setCursor(Qt::PointingHandCursor);
    layout->addWidget(show, 0, Qt::AlignLeft);
    connect(show, &QPushButton::clicked, this, &Card::showRequested);
}

QColor Card::color() const {
    return m_severity == Severity::High     ? theme::bad()
           : m_severity == Severity::Medium ? theme::caution()
                                            : theme::good();
}

void Card::paintEvent(QPaintEvent*) {
    // Here, so that it follows a change of theme.
    if (const QString style = "color: " + color().name(); m_gain->styleSheet() != style)
        m_gain->setStyleSheet(style);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::border());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.fillRect(0, 5, 3, height() - 10, color());
}

} // namespace nsx
