#pragma once

#include "widgets/base/job.h"
#include "widgets/tables/table_model.h"

#include <QTreeView>

namespace nsx {

/// One of core's tables: sorted and filtered in the background, and copyable as tab-separated text.
class TableView : public QTreeView {
    Q_OBJECT
public:
    explicit TableView(QWidget* parent = nullptr);

    void setTable(Table table);
    const Table& table() const { return *m_model.table(); }
    void setFilter(const QString& text);
    /// The selected rows, or all that are shown, under their titles.
    QString tabSeparated() const;
    /// Their places in the table, whatever the order shown; the first first.
    std::vector<size_t> chosenRows() const;
    void choose(const std::vector<size_t>& rows);
    /// Selects a row and scrolls to it, without signalling a choice.
    void pointAt(size_t row);

signals:
    void rowChosen(const nsx::EventFilter& events);
    void rowActivated(const nsx::EventFilter& events);
    void saveRequested();

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void rearrange();
    void fitColumns();

    TableModel m_model;
    Arrangement m_arrangement;
    QByteArrayList m_columns;     ///< The keys of those that the arrangement is for.
    QList<QAction*> m_rowActions; ///< They need a table with rows.
    Job m_arranging;
};

} // namespace nsx
