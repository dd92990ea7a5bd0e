#pragma once

#include "widgets/tables/table_model.h"

#include <QStyledItemDelegate>

namespace nsx {

/// Draws a TableModel's colour chips, bars and small histograms.
class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(const TableModel& model, QObject* parent) : QStyledItemDelegate(parent), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const TableModel& m_model;
};

} // namespace nsx
