#include "widgets/panels/table_view.h"

#include "core/report/formats/table_files.h"
#include "widgets/base/theme.h"
#include "widgets/models/cell_delegate.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace nsx {

TableView::TableView(QWidget* parent) : QTreeView(parent) {
    m_sorted.setSourceModel(&m_model);
    m_sorted.setSortRole(TableModel::SortRole);
    m_sorted.setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_sorted.setFilterKeyColumn(-1);
    m_sorted.setRecursiveFilteringEnabled(true);
    setModel(&m_sorted);
    setItemDelegate(new CellDelegate(m_model, this));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setResizeContentsPrecision(40);
    header()->setSortIndicator(-1, Qt::DescendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy as tab-separated text"), QKeySequence::Copy, this, [this] {
        QGuiApplication::clipboard()->setText(tabSeparated());
    })->setShortcutContext(Qt::WidgetShortcut);
    addAction(tr("Save as CSV…"), this, &TableView::saveRequested);

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndexList rows = selectionModel()->selectedRows();
        emit rowChosen(rows.size() == 1 ? eventsAt(rows.front()) : EventFilter());
    });
    connect(header(), &QHeaderView::sortIndicatorChanged, this, &TableView::fitColumns);
    connect(this, &QTreeView::doubleClicked, this,
            [this](const QModelIndex& index) { emit rowActivated(eventsAt(index)); });
}

const EventFilter& TableView::eventsAt(const QModelIndex& index) const {
    return m_model.rowAt(m_sorted.mapToSource(index)).events;
}

void TableView::setTable(Table table) {
    constexpr size_t kFewRows = 30;
    const bool hasSameColumns = !table.columns.empty() && table.columns.size() == m_model.table().columns.size() &&
                                table.columns[0].key == m_model.table().columns[0].key;
    m_model.setTable(std::move(table));
    if (!hasSameColumns)
        sortByColumn(-1, Qt::DescendingOrder);
    setRootIsDecorated(m_model.isTree());
    if (m_model.table().rows.size() <= kFewRows || m_model.rowCount() < 3)
        expandToDepth(1);
    for (QModelIndex row = m_sorted.index(0, 0); m_model.isTree() && row.isValid(); row = indexBelow(row)) {
        if (m_model.rowAt(m_sorted.mapToSource(row)).isOpen)
            expand(row);
    }
    fitColumns();
}

std::vector<size_t> TableView::chosenRows() const {
    std::vector<size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        rows.push_back(size_t(&m_model.rowAt(m_sorted.mapToSource(index)) - table().rows.data()));
    std::sort(rows.begin(), rows.end());
    return rows;
}

void TableView::choose(const std::vector<size_t>& rows) {
    clearSelection();
    for (const size_t row : rows) {
        selectionModel()->setCurrentIndex(m_sorted.mapFromSource(m_model.index(int(row), 0)),
                                          QItemSelectionModel::Select | QItemSelectionModel::Rows);
    }
}

void TableView::setFilter(const QString& text) {
    m_sorted.setFilterFixedString(text);
    if (!text.isEmpty())
        expandAll();
}

/// Figures get the room they need, and the column of names the rest.
void TableView::fitColumns() {
    constexpr int kNarrowestName = 200;
    std::optional<int> names;
    for (int column = 0; column < m_model.columnCount(); ++column) {
        // The header itself would keep room for the arrow in every column.
        const int margin = column == header()->sortIndicatorSection() ? 40 : 18;
        const QString title = m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        setColumnWidth(column, std::max(sizeHintForColumn(column), fontMetrics().horizontalAdvance(title) + margin));
        if (!names && m_model.columnAt(column).unit <= Unit::Label)
            names = column;
    }
    if (names) {
        const int room = columnWidth(*names) + viewport()->width() - header()->length();
        setColumnWidth(*names, std::max(room, std::min(kNarrowestName, columnWidth(*names))));
    }
}

QString TableView::tabSeparated() const {
    const auto line = [this](const auto& textAt) {
        QStringList cells;
        for (int column = 0; column < m_model.columnCount(); ++column) {
            const Unit unit = m_model.columnAt(column).unit;
            if (unit != Unit::Spread)
                cells << (isNumeric(unit) ? textAt(column) : withoutFormula(textAt(column)));
        }
        return cells.join('\t') + '\n';
    };
    QString text = line([this](int column) { return m_sorted.headerData(column, Qt::Horizontal).toString(); });
    for (QModelIndex row = m_sorted.index(0, 0); row.isValid(); row = indexBelow(row)) {
        if (!selectionModel()->hasSelection() || selectionModel()->isSelected(row))
            text += line([&](int column) { return row.siblingAtColumn(column).data().toString(); });
    }
    return text;
}

void TableView::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (m_model.rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(theme::mutedText());
        painter.drawText(viewport()->rect().adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap,
                         table().note.translated().remove('`'));
    }
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        emit rowActivated(eventsAt(currentIndex()));
    else
        QTreeView::keyPressEvent(event);
}

} // namespace nsx
