#include "core/import/nsys/target_reader.h"

#include "core/import/source_paths.h"

#include <QDateTime>
#include <QRegularExpression>

namespace nsx {
namespace {

QString textOf(RowView row, size_t field) {
    return printable(elided(toQString(row.bytes(field)), 200));
}

QString valueNamed(const ExportFile& file, const char* table, std::string_view name) {
    QString value;
    file.forEachRow(table, {{"name", Field::Bytes}, {"value", Field::Bytes}}, [&](RowView row) {
        if (row.bytes(0) == name)
            value = textOf(row, 1);
    });
    return value;
}

QString exportProperty(const ExportFile& file, std::string_view name) {
    return valueNamed(file, file.table("META_DATA_EXPORT") ? "META_DATA_EXPORT" : "EXPORT_META_DATA", name);
}

/// The profiler's own warnings about CUDA. Messages with a path or a setting in them may quote the command line.
QStringList readDiagnostics(const ExportFile& file) {
    static const QRegularExpression telling(R"(\A[^/=\\"]*\b(CUDA|CUPTI|GPU)\b[^/=\\"]*\z)");
    constexpr int64_t kWarning = 2;
    constexpr int64_t kError = 3;
    QStringList messages;
    file.forEachRow("DIAGNOSTIC_EVENT", {"severity", {"text", Field::Bytes}}, [&](RowView row) {
        if ((row[0] != kWarning && row[0] != kError) || messages.size() == 3)
            return;
        const QString text = textOf(row, 1).trimmed();
        if (telling.match(text).hasMatch() && !messages.contains(text))
            messages << text;
    });
    return messages;
}

Nanos readZoneOffset(const ExportFile& file) {
    qint64 seconds = 0;
    file.forEachRow("TARGET_INFO_SESSION_START_TIME", {{"utcTime", Field::Bytes}, {"localTime", Field::Bytes}},
                    [&](RowView row) {
                        const auto wallClock = [&](size_t field) {
                            return QDateTime::fromString(textOf(row, field).left(19) + 'Z', Qt::ISODate);
                        };
                        seconds = wallClock(0).secsTo(wallClock(1));
                    });
    return std::abs(seconds) <= 86'400 ? seconds * kSecond : 0;
}

} // namespace

GpuCatalog::GpuCatalog(const ExportFile& file) {
    // Windows lists every adapter, and numbers them all.
    static const QRegularExpression otherMaker(R"(\b(Intel|AMD|Radeon|Microsoft)\b)");
    enum { Id, OldId, Name, Uuid, CudaOrdinal, Bandwidth };
    file.forEachRow(
        "TARGET_INFO_GPU",
        {"id", "deviceId", {"name", Field::Bytes}, {"uuid", Field::Bytes}, "cuDevice", "memoryBandwidth"},
        [&](RowView row) {
            Gpu gpu = {low24Bits(uint64_t(row.valueOr(Id, row[OldId]))), textOf(row, Name), textOf(row, Uuid)};
            if (const int64_t bytesASecond = row.valueOr(Bandwidth, 0); bytesASecond > 0)
                gpu.peakGbps = double(bytesASecond) / kSecond;
            if (m_adapters.size() < limits::kRanks && !otherMaker.match(gpu.name).hasMatch())
                m_adapters.push_back({gpu, row[CudaOrdinal]});
        });
    file.forEachRow("TARGET_INFO_CUDA_DEVICE", {"pid", "cudaId", "gpuId"}, [&](RowView row) {
        if (row.has(2))
            m_gpuByPidAndOrdinal[{row[0], row[1]}] = low24Bits(uint64_t(row[2]));
    });
    file.forEachRow("TARGET_INFO_CUDA_GPU", {"deviceId", {"name", Field::Bytes}},
                    [&](RowView row) { m_cudaNames[row[0]] = textOf(row, 1); });
}

Gpu GpuCatalog::gpuOf(int pid, int deviceId) const {
    const auto only = [&](const auto& matches) -> const Adapter* {
        const bool isOne = std::count_if(m_adapters.begin(), m_adapters.end(), matches) == 1;
        return isOne ? &*std::find_if(m_adapters.begin(), m_adapters.end(), matches) : nullptr;
    };
    const auto mapped = m_gpuByPidAndOrdinal.find({pid, deviceId});
    const bool isMapped = mapped != m_gpuByPidAndOrdinal.end();
    const int id = isMapped ? mapped->second : deviceId;

    const Adapter* adapter = isMapped ? nullptr : only([&](const Adapter& a) { return a.cudaOrdinal == deviceId; });
    if (!adapter)
        adapter = only([&](const Adapter& a) { return a.gpu.id == id; });
    if (!adapter && !isMapped && deviceId == 0 && m_adapters.size() == 1)
        adapter = &m_adapters.front();

    Gpu gpu = adapter ? adapter->gpu : Gpu{id};
    if (const auto name = m_cudaNames.find(deviceId); gpu.name.isEmpty() && name != m_cudaNames.end())
        gpu.name = name->second;
    gpu.isCertain = isMapped || (adapter && m_adapters.size() == 1);
    return gpu;
}

std::map<uint64_t, QString> readProcessNames(const ExportFile& file) {
    std::map<uint64_t, QString> names;
    file.forEachRow("PROCESSES", {"globalPid", {"name", Field::Bytes}},
                    [&](RowView row) { names[processKey(row[0])] = programName(textOf(row, 1)); });
    return names;
}

std::map<uint64_t, NameId> readThreadNames(const ReadContext& context) {
    std::map<uint64_t, NameId> names;
    context.file.forEachRow("ThreadNames", {"globalTid", "nameId"},
                            [&](RowView row) { names[uint64_t(row[0])] = context.strings[row[1]]; });
    return names;
}

SourceFile describeExport(const ExportFile& file) {
    return {.path = file.path(),
            .readPath = file.databasePath(),
            .keepAlive = file.keepAlive(),
            .exporterVersion = exportProperty(file, "EXPORT_PRODUCT_VERSION"),
            .host = valueNamed(file, "TARGET_INFO_SYSTEM_ENV", "Hostname"),
            .isModelled = exportProperty(file, "EXPORT_PRODUCT_NAME").contains("modelled"),
            .zoneOffset = readZoneOffset(file),
            .diagnostics = readDiagnostics(file)};
}

std::optional<Nanos> readSessionStart(const ExportFile& file) {
    const std::vector<int64_t> starts = file.firstValues("TARGET_INFO_SESSION_START_TIME", "utcEpochNs");
    return !starts.empty() && starts[0] > 0 && starts[0] < kLatestTime ? std::optional(starts[0]) : std::nullopt;
}

Nanos findOrigin(const ExportFile& file) {
    for (const char* table :
         {"CUPTI_ACTIVITY_KIND_KERNEL", "CUPTI_ACTIVITY_KIND_RUNTIME", "NVTX_EVENTS", "CUPTI_ACTIVITY_KIND_GRAPH_TRACE",
          "CUPTI_ACTIVITY_KIND_MEMCPY", "CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL"}) {
        std::vector<int64_t> starts = file.firstValues(table, "start");
        std::erase_if(starts, [](int64_t start) { return start < 0 || start > kLatestTime; });
        if (starts.empty())
            continue;
        // The median, because a damaged row may hold anything.
        std::sort(starts.begin(), starts.end());
        const Nanos typical = starts[(starts.size() - 1) / 2];
        return typical < kTimeLimit / 2 ? 0 : typical / kSecond * kSecond;
    }
    return 0;
}

} // namespace nsx
