#include "core/import/smi_counters.h"

namespace nsx {
namespace {

/// The only export, or the one whose machine capture_meta.json names; else the first.
Index sampledFile(const SideFiles& files, const Trace& trace) {
    const auto host = std::find_if(files.capture.begin(), files.capture.end(),
                                   [](const auto& entry) { return entry.first == "host"; });
    for (Index file = 0; host != files.capture.end() && file < trace.files.size(); ++file) {
        if (trace.files[file].host.section('.', 0, 0) == host->second.section('.', 0, 0))
            return file;
    }
    return 0;
}

} // namespace

void addSmiCounters(const SideFiles& files, Trace& trace) {
    if (files.gpus.empty() || trace.files.empty())
        return;
    const Index sampled = sampledFile(files, trace);
    const SourceFile& source = trace.files[sampled];
    const std::optional<Nanos> utcOfZero = trace.files.front().utcOfZero;
    if (!utcOfZero) {
        trace.warnings << "The export does not say when it began, so nvidia-smi's samples are not on the timeline.";
        return;
    }
    const Nanos localOfOrigin = *utcOfZero + trace.origin + source.zoneOffset - source.clockShift;
    for (Index file = 0; file < trace.files.size(); ++file) {
        for (size_t i = 0; trace.files[file].host == source.host && i < files.gpus.size() * SmiGpu::SensorCount; ++i) {
            const SmiGpu& gpu = files.gpus[i / SmiGpu::SensorCount];
            const auto sensor = SmiGpu::Sensor(i % SmiGpu::SensorCount);
            Counter counter = {QString("nvidia-smi: ") + sensorTitle(sensor),
                               sensor == SmiGpu::Utilization ? Counter::SampledUse : Counter::Other,
                               sensor == SmiGpu::Utilization ? Counter::Percent : Counter::Plain, file, gpu.index};
            for (const SmiGpu::Sample& sample : gpu.samples) {
                const Nanos time = sample.localTime.value_or(0) - localOfOrigin;
                if (sample.localTime && sample.values[sensor] && std::abs(time) < kTimeLimit &&
                    (counter.time.empty() || time > counter.time.back())) {
                    counter.time.append(time);
                    counter.value.append(sample.values[sensor].value_or(0));
                }
            }
            if (!counter.time.empty())
                trace.counters.push_back(std::move(counter));
        }
    }
}

} // namespace nsx
