#include "app/explorer/tabs/comparison_tabs.h"

#include "app/explorer/tabs/model_parts.h"
#include "app/explorer/tabs/table_tab.h"
#include "core/tables/comparison_tables.h"

namespace nsx {
namespace {

constexpr size_t kItems = 100;

TableTab::View viewOfBoth(const char* key, const QString& title, Table (*make)(const Comparison&),
                          bool (*needs)(const Comparison&) = nullptr) {
    using Subject = TableTab::Subject;
    return {key, title, [make](const Subject& s) { return s.comparison ? make(*s.comparison) : Table(); },
            [needs](const Subject& s) { return s.comparison && (!needs || needs(*s.comparison)); }};
}

bool hasSecondClass(const Comparison& comparison) {
    return comparison.bridges.size() > 1;
}

bool hasBothModels(const Comparison& comparison) {
    return comparison.models.has_value();
}

Table secondBridgeTable(const Comparison& comparison) {
    return hasSecondClass(comparison) ? bridgeTable(comparison, comparison.bridges[1], kItems)
                                      : Table{.note = Message::tr("The runs have no second class of steps in common.")};
}

Table idlePairTable(const Comparison& comparison) {
    return bridgeItemTable(comparison, false);
}

} // namespace

ComparisonTabs::ComparisonTabs(Session& session)
    : SessionTabs(session, true, tr("What changed"), tr("What takes longer or shorter in B (Ctrl+1)")) {
    const auto add = [&](int question, const QString& tip, const TableTab::View& only) {
        addPage({new TableTab(session, {only}), question, only.title, tip});
    };
    addPage(
        {new TableTab(session, {viewOfBoth(view_key::kBridge, tr("The main class of steps"),
                                           [](const Comparison& c) { return bridgeTable(c, c.basis(), kItems); }),
                                viewOfBoth("second_bridge", tr("The next class"), secondBridgeTable, hasSecondClass)}),
         Where, tr("Differences"), tr("Each part of a step in both runs. The changes add up to the whole")});
    auto* model =
        new TableTab(session, {viewOfBoth(view_key::kRolePairs, tr("By role"), roleShortfallTable, hasBothModels),
                               viewOfBoth("layer_pairs", tr("A layer, part by part"), layerPairTable, hasBothModels)});
    addLayerPair(*model, session);
    addPage({model, Where, tr("Model"), tr("A layer of each run, and how each role changed")});
    add(Where, tr("The kernels whose time changed most"),
        viewOfBoth("kernel_pairs", tr("Kernels"), [](const Comparison& c) { return bridgeItemTable(c, true); }));
    add(Where, tr("The mean, the median and the slow steps of both runs"),
        viewOfBoth("step_pairs", tr("Step times"), stepTimesTable,
                   [](const Comparison& c) { return c.basis().baselineSteps || c.basis().candidateSteps; }));
    add(Why, tr("What the host did while the GPU idled, in both runs"),
        viewOfBoth(view_key::kIdlePairs, tr("Idle time"), idlePairTable,
                   [](const Comparison& c) { return !idlePairTable(c).rows.empty(); }));
    add(Why, tr("How the two runs were set up"), viewOfBoth("setting_pairs", tr("Run settings"), settingsTable));
    finish();
}

} // namespace nsx
