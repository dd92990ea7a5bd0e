#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace nsx {

class Card;

/// A scrolling column: a chart, if it has one, then what the subclass fills in.
class SidePanel : public QScrollArea {
    Q_OBJECT
public:
    QSize sizeHint() const override { return {380, 400}; }

    QStringList cardTitles() const;
    /// Scrolls to that card, and asks for its place in the timeline and for its evidence.
    void followCard(int card);
    /// The one after the last that was followed, or the one before, and round again.
    void followNextCard(bool isForward);

protected:
    SidePanel(const QString& chartTitle, QWidget* chart, QWidget* parent);

    /// Empties all that stands under the chart.
    void clear();
    void addHeading(const QString& text);
    /// With the key that leads through the cards.
    void addCardHeading(const QString& text);
    void addNotes(const QString& heading, const QStringList& notes);
    void add(QWidget* widget);
    void addCard(Card* card);

private:
    QVBoxLayout* m_content;
    QList<Card*> m_cards;
    int m_followed = -1;
};

} // namespace nsx
