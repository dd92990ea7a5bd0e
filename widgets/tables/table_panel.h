#pragma once

#include "widgets/tables/table_view.h"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QSplitter;

namespace nsx {

/// A table under a choice of views, a choice of rank and a filter, with room for a chart at its side.
class TablePanel : public QWidget {
    Q_OBJECT
public:
    explicit TablePanel(QStringList views, QWidget* parent = nullptr);

    TableView& tableView() { return *m_table; }
    int view() const;
    /// Lists only those views, and stays on its own if that is among them.
    void offerViews(const std::vector<int>& views);
    /// Lists it too, if it was not.
    void showView(int view);
    /// Nothing for all ranks.
    std::optional<RankId> rank() const;

    /// The ranks' numbers. The choice is hidden for fewer than two.
    void setRanks(const std::vector<int>& numbers);
    void setTable(Table table);
    /// Above all else, under any earlier header.
    void addHeader(QWidget* header);
    bool hasHeader() const;
    void addChart(QWidget* chart);
    /// A narrow panel holds the table and one chart.
    bool hasRoomFor(const QWidget* chart) const;
    /// Beside the choice of views.
    void addControl(QWidget* control);
    void setFilterHint(const QString& hint, const QString& tip);
    void clearFilter();

signals:
    void choiceChanged();
    void filterChanged(const QString& text);
    /// The panel has come into view.
    void shown();

protected:
    void showEvent(QShowEvent*) override { emit shown(); }

private:
    QStringList m_titles;
    QHBoxLayout* m_bar;
    QComboBox* m_views;
    QComboBox* m_ranks;
    QLabel* m_note;
    QLineEdit* m_filter;
    TableView* m_table;
    QSplitter* m_splitter;
};

} // namespace nsx
