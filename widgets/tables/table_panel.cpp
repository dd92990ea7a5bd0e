#include "widgets/tables/table_panel.h"

#include "widgets/base/labels.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>

namespace nsx {

TablePanel::TablePanel(QStringList views, QWidget* parent)
    : QWidget(parent), m_titles(std::move(views)), m_bar(new QHBoxLayout), m_views(new QComboBox),
      m_ranks(new QComboBox), m_note(muted(plainLabel())), m_filter(new QLineEdit), m_table(new TableView),
      m_splitter(new QSplitter) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    described(m_views, tr("View"), tr("Choose what the table lists"));
    described(m_ranks, tr("Rank"), tr("Count one rank only"));
    m_views->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_ranks->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFilterHint(tr("Filter rows"), tr("Keep only the rows that hold this text"));
    m_filter->setClearButtonEnabled(true);
    m_filter->setMaximumWidth(180);

    m_bar->setContentsMargins(6, 4, 6, 2);
    m_bar->setSpacing(6);
    m_bar->addWidget(m_views);
    m_bar->addWidget(m_ranks);
    m_bar->addWidget(m_note, 1);
    m_bar->addWidget(m_filter);
    m_splitter->addWidget(m_table);
    m_splitter->setStretchFactor(0, 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_bar);
    layout->addWidget(m_splitter, 1);
    offerViews({0});
    m_ranks->hide();

    connect(m_views, &QComboBox::currentIndexChanged, this, &TablePanel::choiceChanged);
    connect(m_ranks, &QComboBox::currentIndexChanged, this, &TablePanel::choiceChanged);
    connect(m_filter, &QLineEdit::textChanged, m_table, &TableView::setFilter);
    connect(m_filter, &QLineEdit::textChanged, this, &TablePanel::filterChanged);
}

int TablePanel::view() const {
    return m_views->currentData().toInt();
}

void TablePanel::offerViews(const std::vector<int>& views) {
    const QSignalBlocker quiet(m_views);
    const int chosen = view();
    m_views->clear();
    for (const int one : views)
        m_views->addItem(m_titles[one], one);
    m_views->setCurrentIndex(std::max(0, m_views->findData(chosen)));
    m_views->setVisible(views.size() > 1);
}

void TablePanel::showView(int view) {
    if (m_views->findData(view) < 0) {
        m_views->addItem(m_titles[view], view);
        m_views->setVisible(m_views->count() > 1);
    }
    m_views->setCurrentIndex(m_views->findData(view));
}

std::optional<RankId> TablePanel::rank() const {
    return m_ranks->currentIndex() > 0 ? std::optional(RankId(m_ranks->currentIndex() - 1)) : std::nullopt;
}

void TablePanel::setRanks(const std::vector<int>& numbers) {
    const QSignalBlocker quiet(m_ranks);
    const int chosen = m_ranks->currentIndex();
    m_ranks->clear();
    m_ranks->addItem(tr("All ranks"));
    for (const int number : numbers)
        m_ranks->addItem(tr("Rank %1").arg(number));
    m_ranks->setCurrentIndex(numbers.size() > 1 && chosen > 0 && chosen < m_ranks->count() ? chosen : 0);
    m_ranks->setVisible(numbers.size() > 1);
}

void TablePanel::setTable(Table table) {
    const QString note = table.rows.empty() ? QString() : withoutBackticks(table.note.translated());
    m_note->setText(note);
    m_note->setToolTip(note.isEmpty() ? note : tooltipHtml({note}));
    m_table->setAccessibleName(m_titles[view()]);
    m_table->setTable(std::move(table));
}

void TablePanel::addHeader(QWidget* header) {
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->insertWidget(column->indexOf(m_splitter) - 1, header);
}

bool TablePanel::hasHeader() const {
    return layout()->indexOf(m_splitter) > 1;
}

void TablePanel::setFilterHint(const QString& hint, const QString& tip) {
    described(m_filter, hint, tip)->setPlaceholderText(hint);
}

void TablePanel::clearFilter() {
    m_filter->clear();
}

void TablePanel::addControl(QWidget* control) {
    m_bar->insertWidget(m_bar->indexOf(m_ranks), control);
}

bool TablePanel::hasRoomFor(const QWidget* chart) const {
    int others = 0;
    for (int i = 0; i < m_splitter->count(); ++i)
        others += m_splitter->widget(i) != chart && !m_splitter->widget(i)->isHidden() ? 1 : 0;
    return others < 2 || width() > 90 * fontMetrics().height();
}

void TablePanel::addChart(QWidget* chart) {
    m_splitter->addWidget(chart);
    m_splitter->setStretchFactor(m_splitter->count() - 1, 1);
}

} // namespace nsx
