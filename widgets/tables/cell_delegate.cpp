#include "widgets/tables/cell_delegate.h"

#include "widgets/base/theme.h"

#include <QPainter>

namespace nsx {
namespace {

constexpr int kChipWidth = 18;
constexpr int kBarWidth = 110;
constexpr int kBinWidth = 5;
constexpr int kPadding = 6;

void paintBar(QPainter& painter, QRectF area, double share, bool isChange, const QBrush& brush) {
    if (isChange) {
        const QRectF bar(area.center().x(), area.top(), share * area.width() / 2, area.height());
        painter.fillRect(bar.normalized().adjusted(0, 0, 1, 0), share > 0 ? theme::bad() : theme::good());
    } else if (share > 0) {
        area.setWidth(std::max(1.0, share * area.width()));
        painter.fillRect(area, brush);
    }
}

void paintSpread(QPainter& painter, const QRect& area, const QString& digits) {
    for (int bin = 0; bin < digits.size(); ++bin) {
        const int height = (digits[bin].digitValue() * area.height() + 8) / 9;
        painter.fillRect(area.left() + bin * kBinWidth, area.bottom() + 1 - height, kBinWidth - 1, height,
                         theme::callColor());
    }
}

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (option.state & QStyle::State_Selected)
        painter->fillRect(option.rect, option.palette.highlight());
    painter->fillRect(option.rect.left(), option.rect.bottom(), option.rect.width(), 1, theme::surface());

    const QVariant hue = index.data(TableModel::HueRole);
    const QBrush brush = hue.isValid() ? theme::brush(Hue::at(hue.toUInt())) : QBrush(theme::callColor());
    QRect rect = option.rect.adjusted(kPadding, 0, -kPadding, 0);
    const QRect band = rect.adjusted(0, 5, 0, -5);
    if (index.column() == 0 && hue.isValid()) {
        painter->fillRect(rect.left(), rect.center().y() - 4, 10, 10, brush);
        rect.setLeft(rect.left() + kChipWidth);
    }
    if (const QVariant share = index.data(TableModel::BarRole); share.isValid()) {
        const bool isChange = m_model.columnAt(index.column()).unit == Unit::Change;
        const int textWidth = option.fontMetrics.horizontalAdvance(isChange ? "-0.000 ms " : "100.0% ");
        paintBar(*painter, band.adjusted(0, 0, -textWidth - kPadding, 0), share.toDouble(), isChange, brush);
    }
    paintSpread(*painter, band, index.data(TableModel::SpreadRole).toString());
    painter->setPen(theme::text());
    painter->drawText(rect, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, rect.width()));
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    int width = option.fontMetrics.horizontalAdvance(index.data().toString()) + 3 * kPadding;
    width += index.column() == 0 && index.data(TableModel::HueRole).isValid() ? kChipWidth : 0;
    width += index.data(TableModel::BarRole).isValid() ? kBarWidth : 0;
    width += int(index.data(TableModel::SpreadRole).toString().size()) * kBinWidth;
    return {width, option.fontMetrics.height() + 8};
}

} // namespace nsx
