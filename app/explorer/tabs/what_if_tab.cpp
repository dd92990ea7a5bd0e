#include "app/explorer/tabs/what_if_tab.h"

#include "core/tables/contents.h"
#include "core/tables/families/replay_tables.h"
#include "widgets/base/labels.h"
#include "widgets/charts/scaling_chart.h"
#include "widgets/panels/scenario_controls.h"
#include "widgets/views/step_pair_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace nsx {
namespace {

std::vector<TableTab::View> whatIfViews() {
    using Subject = TableTab::Subject;
    const auto replays = [](const Subject& s) { return hasReplay(s.analysis()); };
    return {
        {view_key::kScenarios, WhatIfTab::tr("Scenarios"),
         [](const Subject& s) { return scenarioTable(predictScenarios(s.analysis(), s.options.whatIfs)); }, replays},
        {"assumptions", WhatIfTab::tr("Their assumptions"),
         [](const Subject& s) { return assumptionTable(predictScenarios(s.analysis(), s.options.whatIfs)); }, replays},
        {"plan", WhatIfTab::tr("The plan"), [](const Subject& s) { return planTable(*s.explanation); },
         [](const Subject& s) { return !s.explanation->plan.empty(); }},
        {"scaling", WhatIfTab::tr("More GPUs, with no other edit"),
         [](const Subject& s) { return scalingTable(scalingOf(s.analysis())); },
         [](const Subject& s) { return hasReplay(s.analysis()) && hasRoles(s.analysis()); }}};
}

} // namespace

WhatIfTab::WhatIfTab(Session& session)
    : TableTab(session, whatIfViews()), m_session(session), m_controls(new ScenarioControls), m_text(new QLineEdit),
      m_keep(button(tr("Keep"), tr("Keep this scenario, and start another"))),
      m_drop(button(tr("Drop"), tr("Forget this scenario"))), m_summary(proseLabel(1.05, QFont::DemiBold)),
      m_assumptions(muted(proseLabel(0.9))), m_steps(new StepPairView) {
    addHeader(m_header = buildHeader());
    m_header->hide();
    addPredictions();

    connect(m_controls, &ScenarioControls::edited, this, &WhatIfTab::setCurrent);
    connect(m_text, &QLineEdit::returnPressed, this, &WhatIfTab::takeTyped);
    connect(m_drop, &QPushButton::clicked, this, [this] { setCurrent({}); });
    connect(m_keep, &QPushButton::clicked, this, [this] {
        m_isLastKept = true;
        m_session.setScenarios(m_session.request().reportOptions.whatIfs);
    });
    connect(&tableView(), &TableView::rowActivated, this, [this](const EventFilter& row) {
        if (!row.text.isEmpty())
            resume(parseEdits(row.text));
    });
    connect(&session, &Session::fixWanted, this, &WhatIfTab::resume);
    connect(&session, &Session::optionsChanged, this, &WhatIfTab::showCurrent);
    connect(&session, &Session::opened, this, [this] {
        m_isLastKept = false;
        m_session.setScenarios(m_session.request().reportOptions.whatIfs);
    });
    connect(&session, &Session::explanationChanged, this, [this] {
        m_choosing.start([explanation = m_session.focused().explanation()](
                             Progress&) { return explanation ? scenarioChoices(*explanation) : ScenarioChoices(); },
                         [this](ScenarioChoices choices) {
                             m_controls->setEnabled(!choices.fixes.empty());
                             m_controls->setChoices(std::move(choices));
                         });
    });
}

void WhatIfTab::showEvent(QShowEvent* event) {
    m_header->show();
    TableTab::showEvent(event);
}

void WhatIfTab::hideEvent(QHideEvent*) {
    m_header->hide();
}

QWidget* WhatIfTab::buildHeader() {
    described(m_text, tr("Edits"), tr("The scenario as text. Enter predicts it"));
    m_text->setPlaceholderText(tr("Or type edits, such as graphs,tp=2"));
    m_assumptions->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_assumptions->setAlignment(Qt::AlignTop);
    m_assumptions->setFixedHeight(2 * m_assumptions->fontMetrics().lineSpacing());

    auto* typed = new QHBoxLayout;
    typed->addWidget(m_text, 1);
    typed->addWidget(m_keep);
    typed->addWidget(m_drop);
    auto* left = new QVBoxLayout;
    left->setSpacing(4);
    left->addWidget(m_controls, 1);
    left->addLayout(typed);
    auto* right = new QVBoxLayout;
    right->setSpacing(2);
    right->addWidget(m_summary);
    right->addWidget(m_steps, 1);
    right->addWidget(m_assumptions);

    auto* header = new QWidget;
    auto* layout = new QHBoxLayout(header);
    layout->setContentsMargins(6, 6, 8, 2);
    layout->setSpacing(14);
    layout->addLayout(left, 4);
    layout->addLayout(right, 7);
    return header;
}

void WhatIfTab::addPredictions() {
    auto* predicting = new Job(this);
    auto* projecting = new Job(this);
    auto* chart = new ScalingChart;
    TablePanel::addChart(chart);
    connect(this, &TableTab::subjectChanged, this, [=, this](const Subject& subject) {
        predicting->start(
            [subject, edits = current()](Progress&) { return predict(subject.analysis(), edits, {}, Pictures::With); },
            [=, this](Prediction prediction) {
                // Afterwards, so that four more replays do not hold up the one that the user watches.
                projecting->start(
                    [subject, edits = prediction.edits](Progress&) { return scalingOf(subject.analysis(), edits); },
                    [chart](Scaling scaling) { chart->setScaling(std::move(scaling)); });
                showPrediction(std::move(prediction));
            });
    });
    connect(chart, &ScalingChart::ranksClicked, this, [this](Index ranks) {
        Scenario scenario = {current()};
        scenario.setValue(Edit::Tp, {}, ranks);
        setCurrent(scenario.edits);
    });
}

Edits WhatIfTab::current() const {
    const QStringList scenarios = m_session.request().reportOptions.whatIfs;
    return m_isLastKept || scenarios.isEmpty() ? Edits() : parseEdits(scenarios.last());
}

void WhatIfTab::setCurrent(const Edits& edits) {
    QStringList scenarios = m_session.request().reportOptions.whatIfs;
    if (!m_isLastKept && !scenarios.isEmpty())
        scenarios.removeLast();
    if (!edits.empty())
        scenarios << textOf(edits);
    try {
        // A range's name may be one that no edit can spell, and a scenario may outgrow the limit.
        parseEdits(textOf(edits));
        m_isLastKept = edits.empty();
        m_session.setScenarios(scenarios);
    } catch (const Error& error) {
        showCurrent();
        showPrediction({.refusal = Message::tr("%1 %2").with(error.cause(), error.remedy())});
    }
}

void WhatIfTab::takeTyped() {
    try {
        const Edits edits = m_text->text().trimmed().isEmpty() ? Edits() : parseEdits(m_text->text());
        requireRanges(m_session.focused().run(), edits);
        setCurrent(edits);
    } catch (const Error& error) {
        showPrediction({.refusal = Message::tr("%1 %2").with(error.cause(), error.remedy())});
    }
}

void WhatIfTab::resume(const Edits& edits) {
    QStringList scenarios = m_session.request().reportOptions.whatIfs;
    scenarios.removeIf([&](const QString& scenario) { return textOf(parseEdits(scenario)) == textOf(edits); });
    m_isLastKept = true;
    m_session.setScenarios(scenarios);
    setCurrent(edits);
}

void WhatIfTab::showCurrent() {
    const Edits edits = current();
    m_controls->setEdits(edits);
    m_text->setText(edits.empty() ? QString() : textOf(edits));
    m_keep->setEnabled(!edits.empty());
    m_drop->setEnabled(!edits.empty());
}

void WhatIfTab::showPrediction(Prediction prediction) {
    const bool isUnedited = prediction.step && prediction.edits.empty();
    m_summary->setText(proseHtml(isUnedited
                                     ? tr("The mean step takes %1, limited by %2.")
                                           .arg(formatDuration(prediction.before), prediction.limitNoun().translated())
                                     : prediction.summary().translated()));
    const int twoLines = m_assumptions->width() * 17 / 10;
    // An empty label gives up its height, and the controls would jump at the first tick.
    m_assumptions->setText(
        proseHtml(m_assumptions->fontMetrics().elidedText(prediction.assumptions.join(' '), Qt::ElideRight, twoLines)) +
        "&nbsp;");
    m_assumptions->setToolTip(prediction.assumptions.isEmpty()
                                  ? QString()
                                  : tooltipHtml(QStringList(tr("Assumptions")) + prediction.assumptions));
    m_steps->setPrediction(std::move(prediction));
}

} // namespace nsx
