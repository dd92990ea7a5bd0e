#include "widgets/tables/table_view.h"

#include "core/report/formats/table_files.h"
#include "widgets/base/theme.h"
#include "widgets/tables/cell_delegate.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace nsx {

TableView::TableView(QWidget* parent) : QTreeView(parent) {
    setModel(&m_model);
    setToolTip(tr("A click on a heading sorts. A row lights its events, and Enter or a double click goes to them."));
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
    m_rowActions = {addAction(tr("Copy as tab-separated text"), QKeySequence::Copy, this,
                              [this] { QGuiApplication::clipboard()->setText(tabSeparated()); }),
                    addAction(tr("Save as CSV…"), this, &TableView::saveRequested)};
    m_rowActions.front()->setShortcutContext(Qt::WidgetShortcut);
    setTable({});

    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        // Listing the rows of a large selection would take long.
        const QItemSelection chosen = selectionModel()->selection();
        const bool isOneRow = chosen.size() == 1 && chosen.front().height() == 1;
        emit rowChosen(isOneRow ? m_model.rowAt(chosen.front().topLeft()).events : EventFilter());
    });
    connect(header(), &QHeaderView::sortIndicatorChanged, this, [this](int section, Qt::SortOrder order) {
        const bool isSorted = section >= 0 && section < m_model.columnCount();
        m_arrangement.column = isSorted ? std::optional(m_model.columnIn(section)) : std::nullopt;
        m_arrangement.isDescending = order == Qt::DescendingOrder;
        rearrange();
        fitColumns();
    });
    connect(this, &QTreeView::doubleClicked, this,
            [this](const QModelIndex& index) { emit rowActivated(m_model.rowAt(index).events); });
}

void TableView::rearrange() {
    if (table().rows.empty())
        return;
    m_arranging.start([table = m_model.table(), arrangement = m_arrangement](
                          Progress& progress) { return arrange(*table, arrangement, progress); },
                      [this](RowOrder order) {
                          m_model.setOrder(std::move(order));
                          if (m_model.isTree() && !m_arrangement.filter.isEmpty())
                              expandAll();
                      });
}

void TableView::setTable(Table table) {
    constexpr size_t kFewRows = 30;
    // A table without columns stands in while the next is made, and must not undo the sort.
    QByteArrayList columns;
    for (const TableColumn& column : table.columns)
        columns << column.key + QByteArray(column.title ? "+" : "-");
    const bool hasSameColumns = columns.isEmpty() || std::exchange(m_columns, columns) == columns;
    m_arranging.cancel();
    m_model.setTable(std::move(table));
    for (QAction* action : m_rowActions)
        action->setEnabled(m_model.rowCount() > 0);
    if (!hasSameColumns) {
        m_arrangement.column.reset();
        header()->setSortIndicator(-1, Qt::DescendingOrder);
    }
    if (m_arrangement.column || !m_arrangement.filter.isEmpty())
        rearrange();
    setRootIsDecorated(m_model.isTree());
    if (m_model.isTree() && (this->table().rows.size() <= kFewRows || m_model.rowCount() < 3))
        expandToDepth(1);
    for (QModelIndex row = m_model.index(0, 0); m_model.isTree() && row.isValid(); row = indexBelow(row)) {
        if (m_model.rowAt(row).isOpen)
            expand(row);
    }
    fitColumns();
}

std::vector<size_t> TableView::chosenRows() const {
    std::vector<size_t> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        rows.push_back(index.internalId());
    std::sort(rows.begin(), rows.end());
    return rows;
}

void TableView::choose(const std::vector<size_t>& rows) {
    clearSelection();
    for (const size_t row : rows)
        selectionModel()->setCurrentIndex(m_model.indexOf(row),
                                          QItemSelectionModel::Select | QItemSelectionModel::Rows);
}

void TableView::pointAt(size_t row) {
    const QSignalBlocker quiet(this);
    choose({row});
    scrollTo(m_model.indexOf(row));
}

void TableView::setFilter(const QString& text) {
    m_arrangement.filter = text;
    rearrange();
}

/// Figures get the room they need, and the column of names the rest. Where that is too little, the small histograms
/// go, and then the bars and the other text narrow.
void TableView::fitColumns() {
    constexpr int kNarrowestName = 200;
    constexpr int kNarrowest = 110;
    std::optional<int> names;
    const auto titleWidth = [this](int column) {
        // The header itself would keep room for the arrow in every column.
        return fontMetrics().horizontalAdvance(m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()) +
               (column == header()->sortIndicatorSection() ? 40 : 18);
    };
    for (int column = 0; column < m_model.columnCount(); ++column) {
        showColumn(column);
        setColumnWidth(column, std::max(sizeHintForColumn(column), titleWidth(column)));
        if (!names && m_model.columnAt(column).unit <= Unit::Label)
            names = column;
    }
    const auto excess = [this] { return header()->length() - viewport()->width(); };
    const auto narrow = [&](int column) {
        const int least = std::max(titleWidth(column), std::min(kNarrowest, columnWidth(column)));
        setColumnWidth(column, std::max(columnWidth(column) - excess(), least));
    };
    if (names)
        setColumnWidth(*names, std::min(kNarrowestName, columnWidth(*names)));
    for (int column = m_model.columnCount(); column-- > 0 && excess() > 0;) {
        if (m_model.columnAt(column).unit == Unit::Spread)
            hideColumn(column);
        else if (m_model.columnAt(column).hasBar)
            narrow(column);
    }
    for (int column = names.value_or(0) + 1; column < m_model.columnCount() && excess() > 0; ++column) {
        if (m_model.columnAt(column).unit <= Unit::Label)
            narrow(column);
    }
    if (names)
        setColumnWidth(*names, columnWidth(*names) - std::min(0, excess()));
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
    QString text =
        line([this](int column) { return m_model.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(); });
    for (QModelIndex row = m_model.index(0, 0); row.isValid(); row = indexBelow(row)) {
        if (!selectionModel()->hasSelection() || selectionModel()->isSelected(row))
            text += line([&](int column) { return row.siblingAtColumn(column).data().toString(); });
    }
    return text;
}

/// The table's own tooltip is for its headings. Over every figure it would only be in the way.
bool TableView::viewportEvent(QEvent* event) {
    const bool isHandled = QTreeView::viewportEvent(event);
    if (event->type() == QEvent::ToolTip)
        event->accept();
    return isHandled || event->type() == QEvent::ToolTip;
}

void TableView::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    QPainter painter(viewport());
    theme::paintFocus(painter, *this);
    if (m_model.rowCount() == 0) {
        painter.setPen(theme::mutedText());
        painter.drawText(viewport()->rect().adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap,
                         table().rows.empty() ? withoutBackticks(table().note.translated())
                                              : tr("No row has that text."));
    }
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid())
        emit rowActivated(m_model.rowAt(currentIndex()).events);
    else
        QTreeView::keyPressEvent(event);
}

} // namespace nsx
