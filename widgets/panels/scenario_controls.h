#pragma once

#include "core/findings/scenario_choices.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;
class QSlider;

namespace nsx {

/// Fixes to tick, a factor to drag, and the ranks and their link.
class ScenarioControls : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioControls(QWidget* parent = nullptr);

    void setChoices(ScenarioChoices choices);
    void setEdits(const Edits& edits);

signals:
    /// Only for the user's own changes.
    void edited(const nsx::Edits& edits);

private:
    void connectControls();
    void showScenario();
    void change(Edit::Kind kind, const QString& target, std::optional<double> value);

    ScenarioChoices m_choices;
    Scenario m_scenario;
    QListWidget* m_fixes;
    QComboBox* m_target;
    QSlider* m_factor;
    QLabel* m_factorText;
    QComboBox* m_ranks;
    QComboBox* m_link;
};

} // namespace nsx
