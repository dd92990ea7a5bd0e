#include "widgets/panels/selection_panel.h"

#include "core/base/format.h"
#include "core/base/message.h"
#include "core/tables/catalog.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"
#include "widgets/charts/budget_chart.h"
#include "widgets/tables/table_view.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTextBrowser>

namespace nsx {

SelectionPanel::SelectionPanel(QWidget* parent)
    : QStackedWidget(parent), m_details(new QTextBrowser), m_link(new QPushButton), m_command(new QLineEdit),
      m_copy(button(tr("Copy the ncu command"), tr("It has Nsight Compute profile this very launch"))),
      m_spanTitle(plainLabel(1, QFont::DemiBold)), m_chart(new BudgetChart), m_budget(new TableView) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    addWidget(buildEventPage());
    addWidget(buildSpanPage());
    showNothing();
}

QWidget* SelectionPanel::buildEventPage() {
    m_details->setFrameShape(QFrame::NoFrame);
    described(m_details, tr("Details"), tr("What is known of the selected event"));
    m_command->setReadOnly(true);
    described(m_command, tr("A command that profiles this kernel"), tr("Run it where the trace was captured"));
    auto* actions = new QHBoxLayout;
    actions->addWidget(m_link);
    actions->addWidget(m_copy);
    actions->addWidget(m_command, 1);
    actions->addStretch();
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(6, 4, 6, 6);
    layout->addWidget(m_details);
    layout->addLayout(actions);
    connect(m_link, &QPushButton::clicked, this, &SelectionPanel::linkRequested);
    connect(m_copy, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(m_command->text()); });
    return page;
}

QWidget* SelectionPanel::buildSpanPage() {
    auto* analyse =
        button(tr("Analyse this span"), tr("Work out every panel and the export for this span alone (Ctrl+Enter)"));
    auto* summary = new QWidget;
    summary->setBackgroundRole(QPalette::Base);
    auto* column = new QVBoxLayout(summary);
    column->addWidget(m_spanTitle);
    column->addWidget(analyse, 0, Qt::AlignLeft);
    column->addWidget(m_chart);
    column->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setWidget(summary);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    m_budget->setAccessibleName(tr("Time budget"));
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->setContentsMargins({});
    layout->addWidget(scroller, 2);
    layout->addWidget(m_budget, 3);
    connect(analyse, &QPushButton::clicked, this, &SelectionPanel::analysisRequested);
    return page;
}

void SelectionPanel::showNothing() {
    showEventDetails({}, {});
    m_details->setPlainText(tr("Click an event in the timeline, or drag over a span of time."));
}

void SelectionPanel::showSpan(const Analysis& budgets) {
    m_spanTitle->setText(formatDuration(double(budgets.bounds.length())) + "   " + budgets.choice.toString());
    m_chart->setBudgets(budgets);
    m_budget->setTable(tableSpec("budget").build({budgets, {}, TableScope::Window}));
    setCurrentIndex(1);
}

void SelectionPanel::showEventDetails(const EventDetails& details, const QString& linkTitle) {
    described(m_link, linkTitle, tr("Follow the arrow (L)"))->setText(linkTitle);
    m_link->setVisible(!linkTitle.isEmpty());
    m_command->setText(details.ncuCommand);
    m_command->setCursorPosition(0);
    m_command->setVisible(!details.ncuCommand.isEmpty());
    m_copy->setVisible(!details.ncuCommand.isEmpty());
    setCurrentIndex(0);
    // Short facts stand three abreast, since the dock is wide and low.
    constexpr qsizetype kLongValue = 32;
    constexpr int kAbreast = 3;
    QString shortFacts;
    QString longFacts;
    int count = 0;
    for (const EventDetails::Fact& fact : details.facts) {
        const QString cells =
            QString("<td style='color:%1;white-space:pre'>%2&nbsp;&nbsp;</td><td style='padding-right:18px' %3>%4</td>")
                .arg(theme::mutedText().name(), translated(fact.title),
                     fact.value.size() > kLongValue ? "colspan=6" : "", fact.value.toHtmlEscaped());
        if (fact.value.size() > kLongValue)
            longFacts += "<tr>" + cells;
        else
            shortFacts += (count++ % kAbreast == 0 ? "<tr>" : "") + cells;
    }
    m_details->setHtml("<b>" + details.title.toHtmlEscaped() + "</b><table cellspacing=3>" + shortFacts +
                       "</table><table cellspacing=3>" + longFacts + "</table>");
}

} // namespace nsx
