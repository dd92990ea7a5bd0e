#include "core/import/nsys/metrics_reader.h"

#include "core/base/containers/groups.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// Ids vary between GPUs and versions, so metrics go by name.
Counter counterNamed(const QString& fullName) {
    static const QRegularExpression parts(R"(\A(.*?)\s*(?:\[(.*)\])?\z)");
    static const std::array<std::pair<QRegularExpression, Counter::Role>, 6> roles = {
        {{QRegularExpression("^SMs? Active$"), Counter::SmActive},
         {QRegularExpression("^Tensor Active"), Counter::TensorActive},
         {QRegularExpression("^DRAM Read (Bandwidth|Throughput)$"), Counter::DramRead},
         {QRegularExpression("^DRAM Write (Bandwidth|Throughput)$"), Counter::DramWrite},
         {QRegularExpression("^NVLink RX "), Counter::NvlinkRx},
         {QRegularExpression("^NVLink TX "), Counter::NvlinkTx}}};
    const QRegularExpressionMatch match = parts.match(fullName);
    const QString name = match.captured(1);
    const QString unit = match.captured(2);
    for (const auto& [pattern, role] : roles) {
        if ((unit.isEmpty() || unit.contains('%')) && pattern.match(name).hasMatch())
            return {role == Counter::NvlinkRx || role == Counter::NvlinkTx ? name.left(9) : name, role,
                    Counter::Percent};
    }
    if (unit.contains('%'))
        return {name, Counter::Other, Counter::Percent};
    // Clocks that are marked MHz are given in Hz.
    return {unit == "MHz" ? name + " [Hz]" : fullName};
}

uint64_t metricKey(int64_t typeId, int64_t metricId) {
    return uint64_t(typeId) ^ uint64_t(metricId) << 12;
}

/// Sorts by time, and adds up the values that share one.
void sortAndAdd(Counter& counter) {
    if (!std::is_sorted(counter.time.begin(), counter.time.end())) {
        std::vector<std::pair<Nanos, double>> samples(counter.time.size());
        for (size_t i = 0; i < samples.size(); ++i)
            samples[i] = {counter.time[i], counter.value[i]};
        std::sort(samples.begin(), samples.end());
        for (size_t i = 0; i < samples.size(); ++i)
            std::tie(counter.time[i], counter.value[i]) = samples[i];
    }
    size_t kept = 0;
    for (size_t i = 0; i < counter.time.size(); ++i) {
        if (kept > 0 && counter.time[kept - 1] == counter.time[i]) {
            counter.value[kept - 1] += counter.value[i];
        } else {
            counter.time[kept] = counter.time[i];
            counter.value[kept++] = counter.value[i];
        }
    }
    counter.time.resize(kept);
    counter.value.resize(kept);
}

} // namespace

std::vector<Counter> readGpuMetrics(ReadContext& context) {
    constexpr size_t kMostCounters = 65'535;
    std::vector<Counter> counters;
    std::map<std::pair<int, QString>, Index> byGpuAndName;
    Groups<std::optional<Index>> byMetric;
    context.file.forEachRow(
        "TARGET_INFO_GPU_METRICS", {"typeId", "metricId", {"metricName", Field::Bytes}}, [&](RowView row) {
            Counter counter = counterNamed(printable(elided(toQString(row.bytes(2)), 100)));
            counter.gpu = int(row[0] & 0xff);
            const auto [place, isNew] = byGpuAndName.try_emplace({counter.gpu, counter.name}, Index(counters.size()));
            if (isNew)
                counters.push_back(std::move(counter));
            limits::requireAtMost(context.file.path(), counters.size(), kMostCounters, Message::tr("GPU metrics"));
            byMetric[metricKey(row[0], row[1])] = place->second;
        });
    if (counters.empty())
        return counters;

    enum { Timestamp, TypeId, MetricId, Value };
    EventClock clock = context.clock();
    context.file.forEachRow("GPU_METRICS", {"timestamp", "typeId", "metricId", "value"}, [&](RowView row) {
        const std::optional<Index> place = byMetric[metricKey(row[TypeId], row[MetricId])];
        const auto span = clock.span(row[Timestamp], row[Timestamp]);
        if (place && span && row.has(Value)) {
            counters[*place].time.append(span->start);
            counters[*place].value.append(double(row[Value]));
        }
    });
    context.noteSkipped("GPU_METRICS", clock.skipped());
    std::erase_if(counters, [](const Counter& counter) { return counter.time.empty(); });
    std::for_each(counters.begin(), counters.end(), sortAndAdd);
    return counters;
}

std::map<std::pair<uint64_t, int>, Counter> readMemoryUse(ReadContext& context) {
    enum { Time, Pid, Device, Bytes, MemoryKind, Operation };
    constexpr int64_t kFirstDeviceKind = 2;
    constexpr int64_t kFree = 1;
    const char* table = "CUDA_GPU_MEMORY_USAGE_EVENTS";
    std::map<std::pair<uint64_t, int>, Counter> counters;
    EventClock clock = context.clock();
    context.file.forEachRow(
        table, {"start", "globalPid", "deviceId", "bytes", "memKind", "memoryOperationType"}, [&](RowView row) {
            const auto span = clock.span(row[Time], row[Time]);
            if (!span || row.valueOr(MemoryKind, kFirstDeviceKind) < kFirstDeviceKind || row[Bytes] < 0 ||
                row[Bytes] > limits::kTransferBytes)
                return;
            Counter& counter = counters[{processKey(row[Pid]), low24Bits(uint64_t(row.valueOr(Device, 0)))}];
            limits::requireAtMost(context.file.path(), counters.size(), limits::kRanks, Message::tr("ranks"));
            counter.time.append(span->start);
            counter.value.append(double(row[Operation] == kFree ? -row[Bytes] : row[Bytes]));
        });
    context.noteSkipped(table, clock.skipped());
    for (auto& [key, counter] : counters) {
        counter.name = "Allocated memory";
        counter.role = Counter::Allocated;
        counter.scale = Counter::Bytes;
        sortAndAdd(counter);
        // What was allocated before the capture began is unknown, so freeing it must not go below nothing.
        double allocated = 0;
        for (double& value : counter.value)
            value = allocated = std::max(0.0, allocated + value);
    }
    return counters;
}

} // namespace nsx
