#include "core/base/format.h"
#include "core/findings/model_summary.h"
#include "core/tables/catalog.h"

namespace nsx {
namespace {

Table roleTable(const TableInput& input) {
    Table table = {{{"role", QT_TR_NOOP("Role"), Unit::Text},
                    {"pct_kernel_time", QT_TR_NOOP("Share"), Unit::Percent},
                    {"ms", QT_TR_NOOP("A step"), Unit::Ms},
                    {"pct_of_peak", QT_TR_NOOP("Of the peak"), Unit::Percent},
                    {"limited_by", QT_TR_NOOP("Limit"), Unit::Label},
                    {"gbps", QT_TR_NOOP("GB/s"), Unit::Number},
                    {"tflops", QT_TR_NOOP("TFLOP/s"), Unit::Number},
                    {"kernels", QT_TR_NOOP("Kernels"), Unit::Count},
                    {nullptr, QT_TR_NOOP("What it is"), Unit::Label},
                    {"floor_ms", nullptr, Unit::Ms},
                    {"top_kernel", nullptr, Unit::Kernel}}};
    const std::optional<Model>& model = input.analysis.model;
    if (!model || !model->hasRoles) {
        table.note = model ? Message::tr("The repeating block is not a transformer's layer, so there are no roles.")
                           : whyNoModel(input.analysis);
        return table;
    }
    for (const RoleStats& stats : model->roles) {
        const Cell limit = !stats.limit.floor           ? Cell()
                           : stats.limit.isOfArithmetic ? QT_TR_NOOP("arithmetic")
                                                        : QT_TR_NOOP("memory");
        table.add({.cells = {roleKey(stats.role), percentOf(stats.time, model->kernelTime), stats.time,
                             stats.percentOfPeak(), limit, stats.gbps(), stats.tflops(), stats.kernels,
                             roleTitle(stats.role), stats.limit.floor, input.trace.names.text(stats.topKernel)},
                   .events = EventFilter::ofRole(stats.role),
                   .role = stats.role});
    }
    table.columns[table.columnOf("pct_kernel_time")].hasBar = !model->limits.peakGbps;
    table.note = model->limits.lack;
    return table;
}

Table meanLayerTable(const TableInput& input) {
    Table table = {{{"position", QT_TR_NOOP("Place"), Unit::Id},
                    {"role", QT_TR_NOOP("Role"), Unit::Text},
                    {"kernel_name", QT_TR_NOOP("Kernel"), Unit::Kernel},
                    {"category", QT_TR_NOOP("Category"), Unit::Text},
                    {"mean_us", QT_TR_NOOP("Mean"), Unit::Us, true},
                    {"gap_before_us", QT_TR_NOOP("Gap before"), Unit::Us},
                    {"direction", QT_TR_NOOP("Direction"), Unit::Label}}};
    const std::optional<Model>& model = input.analysis.model;
    if (!model) {
        table.note = whyNoModel(input.analysis);
        return table;
    }
    for (const MeanLayer* layer : {&model->forward, &model->backward}) {
        for (const MeanLayer::Kernel& kernel : layer->kernels) {
            const QString name = input.trace.names.text(kernel.name);
            table.add({.cells = {table.rows.size(), kernel.role ? roleKey(*kernel.role) : Cell(), name,
                                 categoryKey(kernel.category), kernel.time, kernel.gapBefore,
                                 layer == &model->forward ? QT_TR_NOOP("forward") : QT_TR_NOOP("backward")},
                       .events = {.by = EventFilter::Name, .text = name, .span = layer->example},
                       .part = kernel.category,
                       .role = kernel.role});
        }
    }
    if (model->forward.share < 1)
        table.note =
            Message::tr("%1 of the layers run exactly these kernels.").with(formatShare(model->forward.share, 1));
    return table;
}

Table layerTimeTable(const TableInput& input) {
    Table table = {{{"layer", QT_TR_NOOP("Layer"), Unit::Id},
                    {"ms", QT_TR_NOOP("Kernels, a step"), Unit::Ms, true},
                    {"forward_ms", QT_TR_NOOP("Forward"), Unit::Ms},
                    {"backward_ms", QT_TR_NOOP("Backward"), Unit::Ms},
                    {"comm_ms", QT_TR_NOOP("Communication"), Unit::Ms},
                    {"gaps_ms", QT_TR_NOOP("Gaps"), Unit::Ms},
                    {"is_odd", QT_TR_NOOP("Stands out"), Unit::Flag}}};
    const std::optional<Model>& model = input.analysis.model;
    if (!model) {
        table.note = whyNoModel(input.analysis);
        return table;
    }
    const auto ifTrained = [&](double time) { return model->backward.kernels.empty() ? Cell() : Cell(time); };
    for (const LayerTime& layer : model->layers) {
        table.add({{table.rows.size(), layer.kernelTime(), ifTrained(layer.forward), ifTrained(layer.backward),
                    layer.comm > 0 ? std::optional(layer.comm) : std::nullopt, layer.gaps, layer.isOdd},
                   timeFilter(layer.example)});
    }
    return table;
}

Table withoutRoles(const Table& table, const Analysis& analysis) {
    return analysis.model && !analysis.model->hasRoles ? table : Table();
}

} // namespace

TableSpecs modelTables() {
    return {
        {.key = "model_roles",
         .build = roleTable,
         .scope = TableScope::Window,
         .json = {"/analysis/model/roles", TableSpec::InJson::RowsIfParent},
         .report = {.section = "The model", .excerpt = ifAnyRows},
         .window = {QT_TR_NOOP("Model"), QT_TR_NOOP("By role"), hasRoles}},
        {.key = "layer",
         .build = meanLayerTable,
         .scope = TableScope::Window,
         .hasCsv = true,
         .report = {"The model", 12, "tables/layer.csv", withoutRoles},
         .window = {QT_TR_NOOP("Model"), QT_TR_NOOP("A layer's kernels"), hasLayers}},
        {.key = "model_layers",
         .build = layerTimeTable,
         .scope = TableScope::Window,
         .json = {"/analysis/model/by_layer", TableSpec::InJson::RowsIfParent},
         .window = {QT_TR_NOOP("Model"), QT_TR_NOOP("By layer"), hasLayers}},
    };
}

} // namespace nsx
