#pragma once

#include "core/analysis/analysis.h"
#include "core/timeline/details.h"

#include <QStackedWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTextBrowser;

namespace nsx {

class BudgetChart;
class TableView;

/// The details of the selected event, or the budget of the selected span.
class SelectionPanel : public QStackedWidget {
    Q_OBJECT
public:
    explicit SelectionPanel(QWidget* parent = nullptr);

    void showNothing();
    /// `linkTitle` names the way to its launch, or to what it launched; empty where there is none.
    void showEventDetails(const EventDetails& details, const QString& linkTitle);
    void showSpan(const Analysis& budgets);

signals:
    void linkRequested();
    void analysisRequested();

private:
    QWidget* buildEventPage();
    QWidget* buildSpanPage();

    QTextBrowser* m_details;
    QPushButton* m_link;
    QLineEdit* m_command;
    QPushButton* m_copy;
    QLabel* m_spanTitle;
    BudgetChart* m_chart;
    TableView* m_budget;
};

} // namespace nsx
