#include "widgets/navigation/welcome_page.h"

#include "core/base/text.h"
#include "widgets/base/labels.h"
#include "widgets/base/layouts.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QLabel>
#include <QPushButton>

namespace nsx {
namespace {

QLabel* labelled(QLabel* label, const QString& text) {
    label->setText(text);
    return label;
}

QLabel* sectionLabel(const QString& text) {
    QLabel* label = labelled(plainLabel(1.1, QFont::DemiBold), text);
    label->setContentsMargins(0, 16, 0, 2);
    return label;
}

QLabel* commandLabel(const QString& lines) {
    QLabel* commands = labelled(plainLabel(), lines.trimmed());
    commands->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    commands->setWordWrap(false);
    commands->setTextInteractionFlags(Qt::TextSelectableByMouse);
    commands->setBackgroundRole(QPalette::AlternateBase);
    commands->setAutoFillBackground(true);
    commands->setMargin(10);
    return commands;
}

} // namespace

WelcomePage::WelcomePage(const std::vector<Recipe>& recipes, QWidget* parent)
    : QScrollArea(parent), m_entries(new QVBoxLayout) {
    auto* open = button(tr("Open a run…"), tr("Choose a trace, or all the files of one job"));
    connect(open, &QPushButton::clicked, this, &WelcomePage::openRequested);
    auto* column = new QVBoxLayout;
    column->addStretch(1);
    column->addWidget(labelled(plainLabel(2, QFont::DemiBold), tr("Why is my step slow?")));
    column->addWidget(labelled(muted(plainLabel(1.15)),
                               tr("Drop an Nsight Systems export, a PyTorch trace or a capture folder here.")));
    column->addWidget(open, 0, Qt::AlignLeft);
    m_entries->setSpacing(2);
    column->addLayout(m_entries);
    for (const Recipe& recipe : recipes) {
        column->addWidget(sectionLabel(tr("Make a capture with %1").arg(recipe.profiler)));
        column->addWidget(commandLabel(recipe.commands));
    }
    column->addStretch(2);

    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto* layout = new QHBoxLayout(page);
    layout->addStretch(1);
    layout->addLayout(column);
    layout->addStretch(1);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

void WelcomePage::setEntries(const std::vector<Entry>& recent, const std::vector<Entry>& samples) {
    clearLayout(*m_entries);
    addEntries(tr("Recent runs"), recent);
    addEntries(tr("Samples"), samples);
}

void WelcomePage::addEntries(const QString& heading, const std::vector<Entry>& entries) {
    if (!entries.empty())
        m_entries->addWidget(sectionLabel(heading));
    for (const Entry& entry : entries) {
        QPushButton* link = linkButton(elided(entry.title, 50), tooltipHtml({entry.title, entry.note}));
        connect(link, &QPushButton::clicked, this, entry.open);
        auto* row = new QWidget;
        auto* layout = new QHBoxLayout(row);
        layout->setContentsMargins({});
        layout->addWidget(link);
        layout->addWidget(
            labelled(muted(plainLabel()), fontMetrics().elidedText(printable(entry.note), Qt::ElideMiddle, 440)), 1);
        m_entries->addWidget(row);
    }
}

} // namespace nsx
