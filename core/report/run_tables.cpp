#include "core/report/run_tables.h"

#include "core/findings/verdict.h"

namespace nsx {

Table runTable(const Run& run) {
    Table table = {{{"name", QT_TR_NOOP("Setting"), Unit::Label}, {"value", QT_TR_NOOP("Value"), Unit::Name}}};
    const auto add = [&](const QString& name, const QString& value) {
        if (!value.isEmpty())
            table.add({{name, value.simplified()}});
    };
    add(QT_TR_NOOP("GPUs"), run.workers.empty() ? QString() : describeHardware(run));
    add(QT_TR_NOOP("Engine"), run.steps.engine ? run.steps.engine->name : QString());
    add(QT_TR_NOOP("Exported by Nsight Systems"),
        run.trace.files.empty() ? QString() : run.trace.files.front().exporterVersion);
    for (const SideFiles::Entries* entries : {&run.sideFiles.metadata, &run.sideFiles.capture}) {
        for (const auto& [name, value] : *entries)
            add(name, value);
    }
    if (run.sideFiles.metadata.empty() && run.sideFiles.capture.empty())
        table.note = Message::tr("`nsys-llm-capture` also records the model, the versions, the host and the job.");
    return table;
}

Table smiTable(const Run& run) {
    Table table = {{{"index", QT_TR_NOOP("GPU"), Unit::Id},
                    {"name", QT_TR_NOOP("Name"), Unit::Text},
                    {"samples", QT_TR_NOOP("Samples"), Unit::Count},
                    {"mean_utilization_pct", QT_TR_NOOP("Mean utilization"), Unit::Percent},
                    {"max_utilization_pct", QT_TR_NOOP("Peak"), Unit::Percent},
                    {"max_memory_used_mib", QT_TR_NOOP("Most memory, MiB"), Unit::Number},
                    {"mean_power_w", QT_TR_NOOP("Mean power, W"), Unit::Number},
                    {"max_power_w", QT_TR_NOOP("Most power, W"), Unit::Number},
                    {"max_temperature_c", QT_TR_NOOP("Hottest, °C"), Unit::Number}}};
    for (const SmiGpu& gpu : run.sideFiles.gpus) {
        table.add({{gpu.index, gpu.name, gpu.samples.size(), gpu.mean(SmiGpu::Utilization),
                    gpu.max(SmiGpu::Utilization), gpu.max(SmiGpu::MemoryUsed), gpu.mean(SmiGpu::Power),
                    gpu.max(SmiGpu::Power), gpu.max(SmiGpu::Temperature)}});
    }
    table.note = table.rows.empty() ? Message::tr("No nvidia-smi samples. `nsys-llm-capture` takes them.")
                                    : Message::tr("By nvidia-smi, over the whole job. Its utilization counts any "
                                                  "running kernel, a waiting collective too.");
    return table;
}

} // namespace nsx
