#include "widgets/panels/side_panel.h"

#include "widgets/base/labels.h"
#include "widgets/base/layouts.h"
#include "widgets/panels/card.h"

#include <QBoxLayout>
#include <QLabel>

namespace nsx {
namespace {

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(1.08, QFont::DemiBold);
    label->setText(text);
    label->setContentsMargins(0, 6, 0, 0);
    return label;
}

} // namespace

SidePanel::SidePanel(const QString& chartTitle, QWidget* chart, QWidget* parent)
    : QScrollArea(parent), m_content(new QVBoxLayout) {
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(12, 2, 12, 12);
    if (chart) {
        layout->addWidget(headingLabel(chartTitle));
        layout->addWidget(chart);
    }
    layout->addLayout(m_content);
    layout->addStretch(1);
    m_content->setSpacing(8);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(300);
    // Tab goes to the cards' links, and scrolls to them.
    setFocusPolicy(Qt::NoFocus);
}

void SidePanel::clear() {
    clearLayout(*m_content);
    m_cards.clear();
    m_followed = -1;
}

void SidePanel::addCard(Card* card) {
    m_cards << card;
    add(card);
}

QStringList SidePanel::cardTitles() const {
    QStringList titles;
    for (const Card* card : m_cards)
        titles << card->accessibleName();
    return titles;
}

void SidePanel::followCard(int card) {
    m_followed = card;
    for (Card* one : m_cards)
        one->setCurrent(one == m_cards[card]);
    ensureWidgetVisible(m_cards[card], 0, 8);
    emit m_cards[card]->showRequested();
    emit m_cards[card]->evidenceRequested();
}

void SidePanel::followNextCard(bool isForward) {
    if (const int count = int(m_cards.size()); count > 0)
        followCard(isForward ? (m_followed + 1) % count : (m_followed <= 0 ? count : m_followed) - 1);
}

void SidePanel::add(QWidget* widget) {
    m_content->addWidget(widget);
}

void SidePanel::addHeading(const QString& text) {
    add(headingLabel(text));
}

void SidePanel::addCardHeading(const QString& text) {
    QLabel* hint = muted(plainLabel(0.92));
    hint->setText(tr("F8: next"));
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(headingLabel(text), 1);
    layout->addWidget(hint, 0, Qt::AlignBottom);
    add(row);
}

void SidePanel::addNotes(const QString& heading, const QStringList& notes) {
    if (!notes.isEmpty())
        addHeading(heading);
    for (const QString& note : notes) {
        QLabel* label = muted(proseLabel());
        label->setText(proseHtml(note));
        add(label);
    }
}

} // namespace nsx
