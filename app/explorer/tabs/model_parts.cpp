#include "app/explorer/tabs/model_parts.h"

#include "app/explorer/tabs/table_tab.h"
#include "core/findings/model_summary.h"
#include "widgets/base/labels.h"
#include "widgets/charts/layer_time_chart.h"
#include "widgets/charts/roofline_chart.h"
#include "widgets/views/layer_strip_view.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

namespace nsx {
namespace {

using Subject = TableTab::Subject;

void addSummary(TableTab& tab, Session& session) {
    auto* summary = new QWidget;
    QLabel* text = proseLabel();
    auto* ask = new QPushButton;
    auto* layout = new QHBoxLayout(summary);
    layout->setContentsMargins(8, 6, 6, 2);
    layout->addWidget(text, 1);
    layout->addWidget(ask, 0, Qt::AlignTop);
    tab.addHeader(summary);
    summary->hide();
    QObject::connect(ask, &QPushButton::clicked, &session, &Session::modelInputsWanted);
    QObject::connect(&tab, &TableTab::subjectChanged, summary, [=](const Subject& subject) {
        const std::optional<Model>& model = subject.analysis().model;
        summary->setVisible(model.has_value());
        if (!model)
            return;
        const StepLimits& limits = model->limits;
        const QStringList sentences = textsOf(describeStructure(*model)) + textsOf(describeLimits(*model))
                                      << subject.analysis().run->modelInputs.problem << limits.problem;
        text->setText(proseHtml(sentences.join(' ').trimmed()));
        text->setToolTip(limits.assumptions.isEmpty()
                             ? QString()
                             : tooltipHtml(QStringList(Message::tr("Assumptions").translated()) + limits.assumptions));
        ask->setVisible(model->hasRoles);
        const QString title =
            (limits.peakGbps ? Message::tr("Model and GPU…") : Message::tr("Give the model's config…")).translated();
        described(ask, title, Message::tr("Set each role against the GPU's limits").translated())->setText(title);
    });
}

template <typename Make>
void addStrips(TableTab& tab, Session& session, const Make& make) {
    auto* strips = new LayerStripView;
    tab.addHeader(strips);
    QObject::connect(&tab, &TableTab::subjectChanged, strips,
                     [strips, make](const Subject& subject) { strips->setStrips(make(subject)); });
    QObject::connect(strips, &LayerStripView::eventsWanted, &session, &Session::goTo);
}

} // namespace

void addModelParts(TableTab& tab, Session& session) {
    addSummary(tab, session);
    addStrips(tab, session, [](const Subject& subject) { return layerStrips(subject.analysis()); });

    // One above the other, as the table of roles is wide.
    auto* charts = new QSplitter(Qt::Vertical);
    tab.TablePanel::addChart(charts);
    auto* roofline = new RooflineChart(charts);
    // With the focus in this tab, the Selection tab does not come to the front.
    roofline->setFocusPolicy(Qt::ClickFocus);
    tab.addChart(
        roofline,
        [](const Subject& subject) { return subject.view == 0 ? rooflineOf(subject.analysis()) : Roofline(); },
        [roofline](Roofline made) { roofline->setRoofline(std::move(made)); });
    QObject::connect(roofline, &RooflineChart::roleClicked, &session,
                     [&session](Role role) { session.goTo(EventFilter::ofRole(role)); });

    auto* times = new LayerTimeChart(charts);
    tab.addChart(
        times,
        [](const Subject& subject) {
            const std::optional<Model>& model = subject.analysis().model;
            return model ? model->layers : std::vector<LayerTime>();
        },
        [times](std::vector<LayerTime> layers) { times->setLayers(std::move(layers)); });
    QObject::connect(times, &LayerTimeChart::spanClicked, &session,
                     [&session](Span span) { session.focused().viewport().fit(span); });
}

void addLayerPair(TableTab& tab, Session& session) {
    addStrips(tab, session, [](const Subject& subject) {
        return subject.comparison ? layerStrips(*subject.comparison) : LayerStrips();
    });
}

} // namespace nsx
