#pragma once

#include "app/explorer/tabs/table_tab.h"

class QLabel;
class QLineEdit;
class QPushButton;

namespace nsx {

class ScenarioControls;
class StepPairView;

/// Edits one of the session's scenarios and draws its step, above the tables of all of them, the plan and the scaling.
class WhatIfTab : public TableTab {
    Q_OBJECT

public:
    explicit WhatIfTab(Session& session);

protected:
    // The header is there only while the tab is, or its height would be the least of every tab.
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* buildHeader();
    void addPredictions();

    /// The session's last scenario, unless that has been kept.
    Edits current() const;
    void setCurrent(const Edits& edits);
    void takeTyped();
    /// Keeps the current scenario, and goes on with this one, which may be an earlier one.
    void resume(const Edits& edits);
    void showCurrent();
    void showPrediction(Prediction prediction);

    Session& m_session;
    QWidget* m_header = nullptr;
    ScenarioControls* m_controls;
    QLineEdit* m_text;
    QPushButton* m_keep;
    QPushButton* m_drop;
    QLabel* m_summary;
    QLabel* m_assumptions;
    StepPairView* m_steps;
    bool m_isLastKept = false;
    Job m_choosing;
};

} // namespace nsx
