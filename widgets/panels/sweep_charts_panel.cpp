#include "widgets/panels/sweep_charts_panel.h"

#include "core/tables/sweep/sweep_charts.h"
#include "widgets/base/labels.h"
#include "widgets/charts/budget_chart.h"
#include "widgets/charts/plot_chart.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace nsx {

SweepChartsPanel::SweepChartsPanel(QWidget* parent)
    : QSplitter(parent), m_budgets(new BudgetChart), m_plots{{{new PlotChart(tr("Latency against cost")), nullptr},
                                                              {new PlotChart(tr("Scaling")), nullptr}}} {
    setChildrenCollapsible(false);
    m_budgets->setAccessibleName(tr("Each run's step"));
    auto* scroller = new QScrollArea;
    scroller->setWidget(m_budgets);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setBackgroundRole(QPalette::Base);
    scroller->setFocusPolicy(Qt::NoFocus);
    addTitled(scroller)->setText(tr("Where the time goes"));
    connect(m_budgets, &BudgetChart::partClicked, this, &SweepChartsPanel::rowClicked);
    for (auto& [chart, title] : m_plots) {
        title = addTitled(chart);
        connect(chart, &PlotChart::rowClicked, this, &SweepChartsPanel::rowClicked);
    }
    setSizes({1000, 1150, 850});
}

QLabel* SweepChartsPanel::addTitled(QWidget* content) {
    QLabel* title = plainLabel(1.05, QFont::DemiBold);
    title->setMinimumWidth(1);
    auto* box = new QWidget;
    box->setAutoFillBackground(true);
    box->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(box);
    layout->setContentsMargins(12, 8, 6, 6);
    layout->addWidget(title);
    layout->addWidget(content, 1);
    addWidget(box);
    return title;
}

void SweepChartsPanel::setSweep(const Sweep& sweep) {
    m_budgets->setSteps(budgetBars(sweep));
    m_plots[0].first->setPlot(costPlot(sweep));
    m_plots[1].first->setPlot(scalingPlot(sweep));
    for (const auto& [chart, title] : m_plots) {
        title->setText(chart->content().title.translated());
        title->parentWidget()->setVisible(!chart->content().dots.empty());
    }
}

} // namespace nsx
