#include "core/findings/verdict.h"
#include "core/tables/catalog.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// What another node says that the first does not, but for what always differs.
NodeFiles::Entries differences(const NodeFiles& node, const NodeFiles& first) {
    static const QRegularExpression incidental(R"(\A(host|date.*|.*_ts|command_nsys_.*|nvidia_smi)\z)");
    NodeFiles::Entries found;
    for (const auto list : {&NodeFiles::metadata, &NodeFiles::capture}) {
        std::copy_if((node.*list).begin(), (node.*list).end(), std::back_inserter(found), [&](const auto& entry) {
            return !entry.first.contains(incidental) &&
                   std::find((first.*list).begin(), (first.*list).end(), entry) == (first.*list).end();
        });
    }
    return found;
}

/// The hardware, the versions, and what the side files say.
Table runTable(const TableInput& input) {
    const Run& run = input.run;
    Table table = {{{"name", QT_TR_NOOP("Setting"), Unit::Label}, {"value", QT_TR_NOOP("Value"), Unit::Name}}};
    const auto add = [&](const QString& name, const QString& value) {
        if (!value.isEmpty())
            table.add({{name, value.simplified()}});
    };
    add(QT_TR_NOOP("GPUs"), run.workers.empty() ? QString() : describeHardware(run));
    add(QT_TR_NOOP("Engine"), run.steps.engine ? run.steps.engine->name : QString());
    add(QT_TR_NOOP("Profiler"), run.trace.files.empty() ? QString() : run.trace.source->profiler());
    add(run.trace.source->versionTitle(),
        run.trace.files.empty() ? QString() : run.trace.files.front().exporterVersion);
    add(QT_TR_NOOP("Also recorded"), run.trace.files.empty() ? QString() : run.trace.files.front().settings.join(", "));
    const NodeFiles& first = run.sideFiles.first();
    const auto others = std::span(run.sideFiles.nodes).subspan(1);
    QStringList names;
    for (const NodeFiles& node : others)
        names << node.suffix;
    add(QT_TR_NOOP("Other nodes"), names.join(", "));
    for (const NodeFiles::Entries* entries : {&first.metadata, &first.capture}) {
        for (const auto& [name, value] : *entries)
            add(name, value);
    }
    for (const NodeFiles& node : others) {
        for (const auto& [name, value] : differences(node, first))
            add(fill("%1 (%2)", name, node.suffix), value);
    }
    if (first.metadata.empty() && first.capture.empty() && others.empty())
        table.note = run.trace.remedy(Missing::Settings);
    return table;
}

/// One row a GPU that nvidia-smi sampled.
Table smiTable(const TableInput& input) {
    Table table = {{{"host", QT_TR_NOOP("Node"), Unit::Name},
                    {"index", QT_TR_NOOP("GPU"), Unit::Id},
                    {"name", QT_TR_NOOP("Name"), Unit::Text},
                    {"samples", QT_TR_NOOP("Samples"), Unit::Count},
                    {"mean_utilization_pct", QT_TR_NOOP("Mean utilization"), Unit::Percent},
                    {"max_utilization_pct", QT_TR_NOOP("Peak"), Unit::Percent},
                    {"max_memory_used_mib", QT_TR_NOOP("Most memory, MiB"), Unit::Number},
                    {"mean_power_w", QT_TR_NOOP("Mean power, W"), Unit::Number},
                    {"max_power_w", QT_TR_NOOP("Most power, W"), Unit::Number},
                    {"max_temperature_c", QT_TR_NOOP("Hottest, °C"), Unit::Number}}};
    for (const SmiGpu& gpu : input.run.sideFiles.gpus) {
        table.add({{gpu.host.isEmpty() ? Cell() : gpu.host, gpu.index, gpu.name, gpu.samples.size(),
                    gpu.mean(SmiGpu::Utilization), gpu.max(SmiGpu::Utilization), gpu.max(SmiGpu::MemoryUsed),
                    gpu.mean(SmiGpu::Power), gpu.max(SmiGpu::Power), gpu.max(SmiGpu::Temperature)}});
    }
    table.note = table.rows.empty() ? Message::tr("No nvidia-smi samples. `nsys-llm-capture` takes them.")
                                    : Message::tr("By nvidia-smi, over the whole job. Its utilization counts any "
                                                  "running kernel, a waiting collective too.");
    return table;
}

} // namespace

TableSpecs runTables() {
    return {
        {.key = "run",
         .build = runTable,
         .scope = TableScope::Window,
         .report = {"Run", 30, "report.json"},
         .window = {QT_TR_NOOP("Setup"), QT_TR_NOOP("Settings")}},
        {.key = "nvidia_smi",
         .build = smiTable,
         .scope = TableScope::Window,
         .json = {"/run/nvidia_smi"},
         .report = {"Run", 16, "report.json", ifAnyRows},
         .window = {QT_TR_NOOP("Setup"), "nvidia-smi", hasSmiSamples}},
    };
}

} // namespace nsx
