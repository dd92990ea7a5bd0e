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
    setAccessibleName(withoutBackticks(finding.title));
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
        // Many sentences in one narrow block cannot be skimmed.
        constexpr qsizetype kLongestBlock = 260;
        const QString block = sentences.join(' ');
        QString html;
        for (const QString& piece : block.size() > kLongestBlock ? sentences : QStringList(block))
            html += QString("<div style='margin-top:%1px'>").arg(html.isEmpty() ? 0 : 4) + proseHtml(piece) + "</div>";
        label->setText(html);
        layout->addWidget(label);
        label->setVisible(!sentences.isEmpty());
    };
    addText(muted(proseLabel()), textsOf(finding.evidence));
    addText(proseLabel(), finding.advice);

    auto* links = new QHBoxLayout;
    links->setSpacing(16);
    const auto addLink = [&](const QString& text, const QString& tip, void (Card::*request)()) {
        QPushButton* link = linkButton(text, tip);
        link->setFixedWidth(link->fontMetrics().horizontalAdvance(text) + 2);
        links->addWidget(link);
        connect(link, &QPushButton::clicked, this, request);
    };
    addLink(tr("Timeline"), tr("Show it in the timeline"), &Card::showRequested);
    addLink(tr("Evidence"), tr("Open the tab that bears it out. F8 does both, finding by finding"),
            &Card::evidenceRequested);
    if (finding.fix.step && !finding.fix.edits.empty())
        addLink(tr("Try the fix"), tr("Draw the step as it would be, and add that to the report"), &Card::fixRequested);
    links->addStretch();
    layout->addLayout(links);
}

void Card::setCurrent(bool isCurrent) {
    m_isCurrent = isCurrent;
    update();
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
    painter.setPen(m_isCurrent ? theme::accent() : theme::border());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.fillRect(0, 5, 3, height() - 10, color());
}

} // namespace nsx
