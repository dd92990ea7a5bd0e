#include "core/analysis/smi_counters.h"

namespace nsx {
namespace {

/// The node that an export came from: by its name, since Slurm's name for a node need not be the machine's own, and
/// else by the host that it records.
std::optional<size_t> nodeOf(const SourceFile& file, const std::vector<NodeFiles>& nodes) {
    for (const auto test : {&NodeFiles::namesFile, &NodeFiles::isHostOf}) {
        // A node's further tasks have side files too, but its first task takes the samples.
        const auto found =
            std::find_if(nodes.begin(), nodes.end(), [&](const NodeFiles& node) { return (node.*test)(file); });
        if (found != nodes.end())
            return size_t(found - nodes.begin());
    }
    return std::nullopt;
}

/// By file. Where nothing names the first node's exports, they are those of the first machine that no node claims.
std::vector<std::optional<size_t>> nodesOfFiles(const SideFiles& side, const Trace& trace) {
    std::vector<std::optional<size_t>> nodes;
    nodes.reserve(trace.files.size());
    for (const SourceFile& file : trace.files)
        nodes.push_back(nodeOf(file, side.nodes));
    const auto unclaimed = size_t(std::find(nodes.begin(), nodes.end(), std::nullopt) - nodes.begin());
    if (std::find(nodes.begin(), nodes.end(), size_t(0)) != nodes.end())
        return nodes;
    for (size_t file = unclaimed; file < nodes.size(); ++file) {
        if (!nodes[file] && trace.files[file].host == trace.files[unclaimed].host)
            nodes[file] = 0;
    }
    return nodes;
}

Counter counterOf(const SmiGpu& gpu, SmiGpu::Sensor sensor, Index file, Nanos localOfOrigin) {
    constexpr std::array<Counter::Role, SmiGpu::SensorCount> roles = {
        Counter::SampledUse, Counter::Other, Counter::SampledPower, Counter::Other, Counter::SampledClock};
    Counter counter = {QString("nvidia-smi: ") + sensorTitle(sensor), roles[sensor],
                       sensor == SmiGpu::Utilization ? Counter::Percent : Counter::Plain, file, gpu.index};
    for (const SmiGpu::Sample& sample : gpu.samples) {
        const Nanos time = sample.localTime.value_or(0) - localOfOrigin;
        if (sample.localTime && sample.values[sensor] && std::abs(time) < kTimeLimit &&
            (counter.time.empty() || time > counter.time.back())) {
            counter.time.append(time);
            counter.value.append(sample.values[sensor].value_or(0));
        }
    }
    return counter;
}

} // namespace

void addSmiCounters(const SideFiles& files, Trace& trace) {
    if (files.gpus.empty() || trace.files.empty())
        return;
    const std::optional<Nanos> utcOfZero = trace.files.front().utcOfZero;
    if (!utcOfZero) {
        trace.warnings << "The trace does not say when it began, so nvidia-smi's samples are not on the timeline.";
        return;
    }
    const std::vector<std::optional<size_t>> nodes = nodesOfFiles(files, trace);
    for (Index file = 0; file < trace.files.size(); ++file) {
        const SourceFile& source = trace.files[file];
        const Nanos localOfOrigin = *utcOfZero + trace.origin + source.zoneOffset - source.clockShift;
        for (const SmiGpu& gpu : files.gpus) {
            for (size_t sensor = 0; gpu.node == nodes[file] && sensor < SmiGpu::SensorCount; ++sensor) {
                if (Counter counter = counterOf(gpu, SmiGpu::Sensor(sensor), file, localOfOrigin);
                    !counter.time.empty())
                    trace.counters.push_back(std::move(counter));
            }
        }
    }
}

} // namespace nsx
