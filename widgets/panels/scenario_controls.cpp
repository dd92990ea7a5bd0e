#include "widgets/panels/scenario_controls.h"

#include "widgets/base/labels.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QListWidget>
#include <QSlider>

namespace nsx {
namespace {

constexpr int kUnchangedPercent = 100;

/// A typed value that is not on offer is added, so that the box never shows another.
void showValue(QComboBox& box, std::optional<double> value, const QString& pattern) {
    if (value && box.findData(*value) < 0)
        box.addItem(pattern.arg(*value), *value);
    box.setCurrentIndex(value ? box.findData(*value) : 0);
}

std::optional<double> chosenValue(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional(box.currentData().toDouble()) : std::nullopt;
}

} // namespace

ScenarioControls::ScenarioControls(QWidget* parent)
    : QWidget(parent), m_fixes(new QListWidget), m_target(new QComboBox), m_factor(new QSlider(Qt::Horizontal)),
      m_factorText(plainLabel()), m_ranks(new QComboBox), m_link(new QComboBox) {
    described(m_fixes, tr("Fixes"), tr("Tick the fixes to predict together"));
    m_fixes->setSpacing(1);
    m_fixes->setResizeMode(QListView::Adjust);
    m_fixes->setFrameShape(QFrame::NoFrame);
    m_fixes->setSelectionMode(QAbstractItemView::NoSelection);
    m_fixes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_fixes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_fixes->setMinimumHeight(4 * fontMetrics().height());
    described(m_target, tr("What to scale"), tr("The part of the step that the slider changes"));
    described(m_factor, tr("Factor"), tr("Multiply its time: 0.5 makes it twice as fast"));
    m_factor->setRange(0, 2 * kUnchangedPercent);
    m_factorText->setMinimumWidth(fontMetrics().horizontalAdvance("× 0.0625"));
    described(m_ranks, tr("Ranks"), tr("Split the layers over this many GPUs"));
    described(m_link, tr("Link"), tr("The link between those GPUs"));
    for (QComboBox* box : {m_target, m_ranks, m_link}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(12);
    }

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    grid->addWidget(m_fixes, 0, 0, 1, 4);
    grid->addWidget(m_target, 1, 0, 1, 2);
    grid->addWidget(m_factor, 1, 2);
    grid->addWidget(m_factorText, 1, 3);
    grid->addWidget(m_ranks, 2, 0);
    grid->addWidget(m_link, 2, 1, 1, 3);
    grid->setRowStretch(0, 1);
    grid->setColumnStretch(0, 5);
    grid->setColumnMinimumWidth(1, 28);
    grid->setColumnStretch(2, 3);
    connectControls();
}

void ScenarioControls::connectControls() {
    connect(m_fixes, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
        m_scenario.set(m_choices.fixes[size_t(m_fixes->row(item))].edits, item->checkState() == Qt::Checked);
        emit edited(m_scenario.edits);
    });
    connect(m_target, &QComboBox::activated, this, &ScenarioControls::showScenario);
    connect(m_factor, &QSlider::valueChanged, this, [this](int percent) {
        change(Edit::Scale, m_target->currentData().toString(),
               percent == kUnchangedPercent ? std::nullopt : std::optional(double(percent) / kUnchangedPercent));
    });
    connect(m_ranks, &QComboBox::activated, this, [this] { change(Edit::Tp, {}, chosenValue(*m_ranks)); });
    connect(m_link, &QComboBox::activated, this, [this] { change(Edit::Link, {}, chosenValue(*m_link)); });
}

void ScenarioControls::change(Edit::Kind kind, const QString& target, std::optional<double> value) {
    m_scenario.setValue(kind, target, value);
    emit edited(m_scenario.edits);
}

void ScenarioControls::setChoices(ScenarioChoices choices) {
    m_choices = std::move(choices);
    const QSignalBlocker quiet(m_fixes);
    m_fixes->clear();
    for (const ScenarioChoices::Fix& fix : m_choices.fixes) {
        auto* item = new QListWidgetItem(withoutBackticks(fix.title.translated()), m_fixes);
        item->setToolTip(tooltipHtml({item->text(), printable(textOf(fix.edits))}));
    }
    // Whole rows, so that none is cut in two.
    constexpr int kShownFixes = 6;
    if (const int spacing = m_fixes->spacing(); m_fixes->count() > 0)
        m_fixes->setFixedHeight(kShownFixes * (m_fixes->sizeHintForRow(0) + 2 * spacing) + spacing);
    const QVariant target = m_target->currentData();
    m_target->clear();
    for (const ScenarioChoices::Target& one : m_choices.targets)
        m_target->addItem(one.title.translated(), one.key);
    m_target->setCurrentIndex(std::max(0, m_target->findData(target)));

    m_ranks->clear();
    m_ranks->addItem(m_choices.ranks ? tr("Ranks: as captured") : tr("Ranks: no layers found"));
    for (const double ranks : {1, 2, 4, 8}) {
        if (m_choices.ranks && ranks != *m_choices.ranks)
            m_ranks->addItem(tr("Ranks: %1").arg(ranks), ranks);
    }
    m_link->clear();
    m_link->addItem(tr("Link: this GPU's own"));
    for (const PeerLink& link : m_choices.links)
        m_link->addItem(tr("Link: %1, %2 GB/s").arg(link.name).arg(link.gbps), link.gbps);
    for (QComboBox* box : {m_ranks, m_link})
        box->setEnabled(m_choices.ranks.has_value());
    showScenario();
}

void ScenarioControls::setEdits(const Edits& edits) {
    m_scenario.edits = edits;
    showScenario();
}

void ScenarioControls::showScenario() {
    const QSignalBlocker quietFixes(m_fixes);
    const QSignalBlocker quietFactor(m_factor);
    for (int row = 0; row < m_fixes->count(); ++row)
        m_fixes->item(row)->setCheckState(m_scenario.has(m_choices.fixes[size_t(row)].edits) ? Qt::Checked
                                                                                             : Qt::Unchecked);
    const double factor = m_scenario.value(Edit::Scale, m_target->currentData().toString()).value_or(1);
    m_factor->setValue(int(std::lround(std::min(factor, 2.0) * kUnchangedPercent)));
    m_factorText->setText("× " + QString::number(factor, 'g', 3));
    showValue(*m_ranks, m_scenario.value(Edit::Tp), tr("Ranks: %1"));
    showValue(*m_link, m_scenario.value(Edit::Link), tr("Link: %1 GB/s"));
}

} // namespace nsx
