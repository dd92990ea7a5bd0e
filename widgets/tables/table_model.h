#pragma once

#include "core/tables/row_order.h"

#include <QAbstractItemModel>

namespace nsx {

/// Any of core's tables, as a tree where its rows have parents. It shows the columns that have a title.
class TableModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Role {
        BarRole = Qt::UserRole, ///< From -1 to 1, in a column that has a bar.
        SpreadRole,             ///< One digit a bin.
        HueRole,
    };
    using QAbstractItemModel::QAbstractItemModel;

    void setTable(Table table);
    /// Keeps the selection, and what is unfolded.
    void setOrder(RowOrder order);
    const std::shared_ptr<const Table>& table() const { return m_table; }
    const TableRow& rowAt(const QModelIndex& index) const { return m_table->rows[index.internalId()]; }
    /// Invalid for a row that is left out.
    QModelIndex indexOf(size_t row, int section = 0) const;
    size_t columnIn(int section) const { return m_columns[size_t(section)]; }
    const TableColumn& columnAt(int section) const { return m_table->columns[columnIn(section)]; }
    bool isTree() const { return m_isTree; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const std::vector<size_t>& childrenOf(const QModelIndex& parent) const;

    std::shared_ptr<const Table> m_table = std::make_shared<Table>();
    std::vector<size_t> m_columns;
    std::vector<double> m_largest; ///< By shown column: the scale of its bars.
    RowOrder m_order;
    bool m_isTree = false;
};

} // namespace nsx
