#pragma once

#include "widgets/models/table_model.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace nsx {

/// One of core's tables: sortable, filterable, and copyable as tab-separated text.
class TableView : public QTreeView {
    Q_OBJECT
public:
    explicit TableView(QWidget* parent = nullptr);

    void setTable(Table table);
    const Table& table() const { return m_model.table(); }
    void setFilter(const QString& text);
    /// The selected rows, or all that are shown, under their titles.
    QString tabSeparated() const;
    /// Their places in the table, whatever the order shown; the first first.
    std::vector<size_t> chosenRows() const;
    /// Only for a table whose rows have no parents.
    void choose(const std::vector<size_t>& rows);

signals:
    void rowChosen(const nsx::EventFilter& events);
    void rowActivated(const nsx::EventFilter& events);
    void saveRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    const EventFilter& eventsAt(const QModelIndex& index) const;
    void fitColumns();

    TableModel m_model;
    QSortFilterProxyModel m_sorted;
};

} // namespace nsx
