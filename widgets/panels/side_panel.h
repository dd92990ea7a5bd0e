#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace nsx {

/// A scrolling column: a chart, if it has one, then what the subclass fills in.
class SidePanel : public QScrollArea {
    Q_OBJECT
public:
    QSize sizeHint() const override { return {380, 400}; }

protected:
    SidePanel(const QString& chartTitle, QWidget* chart, QWidget* parent);

    /// Empties all that stands under the chart.
    void clear();
    void addHeading(const QString& text);
    void addNotes(const QString& heading, const QStringList& notes);
    void add(QWidget* widget);

private:
    QVBoxLayout* m_content;
};

} // namespace nsx
