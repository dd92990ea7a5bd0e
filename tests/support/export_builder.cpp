#include "tests/support/export_builder.h"

namespace nsx::test {
namespace {

QStringList exportSchema() {
    const QString operation = "start INTEGER NOT NULL, end INTEGER NOT NULL, deviceId INTEGER, contextId INTEGER, "
                              "streamId INTEGER, correlationId INTEGER, globalPid INTEGER, ";
    const QString chain = "id INTEGER, symbol INTEGER, module INTEGER, stackDepth INTEGER";
    const auto table = [](const QString& name, const QString& columns) {
        return "CREATE TABLE " + name + " (" + columns + ')';
    };
    return {
        table("StringIds", "id INTEGER PRIMARY KEY, value TEXT NOT NULL"),
        table("META_DATA_EXPORT", "name TEXT, value TEXT"),
        table("PROCESSES", "globalPid INTEGER, pid INTEGER, name TEXT"),
        table("ThreadNames", "nameId INTEGER, priority INTEGER, globalTid INTEGER"),
        table("TARGET_INFO_GPU", "vmId INTEGER, id INTEGER, name TEXT, uuid TEXT, smCount INTEGER"),
        table("TARGET_INFO_CUDA_DEVICE", "gpuId INTEGER, cudaId INTEGER, pid INTEGER"),
        table("CUPTI_ACTIVITY_KIND_KERNEL",
              operation + "demangledName INTEGER, shortName INTEGER, graphNodeId INTEGER, gridX INTEGER"),
        table("CUPTI_ACTIVITY_KIND_MEMCPY",
              operation + "bytes INTEGER, copyKind INTEGER, srcKind INTEGER, dstKind INTEGER"),
        table("CUPTI_ACTIVITY_KIND_MEMSET", operation + "value INTEGER, bytes INTEGER"),
        table("CUPTI_ACTIVITY_KIND_GRAPH_TRACE", operation + "graphId INTEGER, graphExecId INTEGER"),
        table("CUPTI_ACTIVITY_KIND_RUNTIME",
              "start INTEGER NOT NULL, end INTEGER NOT NULL, eventClass INTEGER, "
              "globalTid INTEGER, correlationId INTEGER, nameId INTEGER, returnValue INTEGER, callchainId INTEGER"),
        table("CUPTI_ACTIVITY_KIND_OVERHEAD", "start INTEGER, end INTEGER, globalTid INTEGER, nameId INTEGER"),
        table("OSRT_API", "start INTEGER, end INTEGER, globalTid INTEGER, nameId INTEGER, callchainId INTEGER"),
        table("COMPOSITE_EVENTS",
              "id INTEGER, start INTEGER, globalTid INTEGER, threadState INTEGER, cpuCycles INTEGER"),
        table("SAMPLING_CALLCHAINS", chain),
        table("CUDA_CALLCHAINS", chain),
        table("OSRT_CALLCHAINS", chain),
        table("NVTX_EVENTS", "start INTEGER NOT NULL, end INTEGER, eventType INTEGER, text TEXT, globalTid INTEGER, "
                             "endGlobalTid INTEGER, textId INTEGER, domainId INTEGER, jsonTextId INTEGER, jsonText "
                             "TEXT, binaryData BLOB"),
    };
}

template <typename T>
QVariant orNull(const T& value) {
    return value == T() ? QVariant() : QVariant(value);
}

} // namespace

void Worker::operation(const QString& table, Span span, int stream, int correlation, const QString& columns,
                       const QVariantList& values) {
    const QVariantList common = {qint64(span.start),  qint64(span.end), m_device, 1, stream,
                                 orNull(correlation), globalPid()};
    m_builder.insert("CUPTI_ACTIVITY_KIND_" + table,
                     "start, end, deviceId, contextId, streamId, correlationId, globalPid, " + columns,
                     common + values);
}

void Worker::kernel(const QString& name, Span span, int stream, int correlation) {
    const int id = m_builder.stringId(name);
    operation("KERNEL", span, stream, correlation, "demangledName, shortName, gridX", {id, id, grid});
}

void Worker::copy(Span span, qint64 bytes, CopyKind kind, int hostKind, int correlation, int stream) {
    const int source = kind == CopyKind::HtoD || kind == CopyKind::HtoH ? hostKind : Device;
    const int destination = kind == CopyKind::DtoH || kind == CopyKind::HtoH ? hostKind : Device;
    operation("MEMCPY", span, stream, correlation, "bytes, copyKind, srcKind, dstKind",
              {bytes, int(kind), source, destination});
}

void Worker::graph(Span span, int graphId, int correlation) {
    operation("GRAPH_TRACE", span, kDefaultStream, correlation, "graphId, graphExecId", {graphId, graphId});
}

int Worker::call(const QString& name, Span span) {
    const int correlation = ++m_builder.m_lastCorrelations[m_pid];
    m_builder.insert("CUPTI_ACTIVITY_KIND_RUNTIME",
                     "start, end, eventClass, globalTid, correlationId, nameId, returnValue",
                     {qint64(span.start), qint64(span.end), 0, globalTid(), correlation, m_builder.stringId(name), 0});
    return correlation;
}

void Worker::range(const QString& name, Span span, const QString& json, int domain) {
    m_builder.insert("NVTX_EVENTS", "start, end, eventType, text, globalTid, domainId, jsonText",
                     {qint64(span.start), qint64(span.end), 59, name, globalTid(), domain, orNull(json)});
}

void Worker::overhead(const QString& name, Span span) {
    m_builder.insert("CUPTI_ACTIVITY_KIND_OVERHEAD", "start, end, globalTid, nameId",
                     {qint64(span.start), qint64(span.end), globalTid(), m_builder.stringId(name)});
}

void Worker::mark(const QString& name, Nanos time) {
    m_builder.insert("NVTX_EVENTS", "start, eventType, text, globalTid, domainId",
                     {qint64(time), 34, name, globalTid(), 0});
}

void Worker::nameDomain(int domain, const QString& name) {
    m_builder.insert("NVTX_EVENTS", "start, eventType, text, globalTid, domainId", {0, 75, name, globalTid(), domain});
}

Worker& Worker::onThread(int tid) {
    m_tid = tid;
    return *this;
}

Span Worker::launch(const QString& name, Nanos duration, int stream) {
    const int correlation = call("cudaLaunchKernel_v7000", {host, host + kLaunchTime});
    host += kLaunchTime;
    const Nanos start = std::max(gpu, host);
    gpu = start + duration;
    kernel(name, {start, gpu}, stream, correlation);
    return {start, gpu};
}

void Worker::replay(int graphId, const QStringList& kernels, Nanos duration) {
    const int correlation = call("cudaGraphLaunch_v10000", {host, host + kLaunchTime});
    host += kLaunchTime;
    gpu = std::max(gpu, host);
    for (const QString& name : kernels) {
        operation("KERNEL", {gpu, gpu + duration}, kDefaultStream, correlation, "demangledName, graphNodeId, gridX",
                  {m_builder.stringId(name), qint64(graphId) << 32 | 1, grid});
        gpu += duration;
    }
}

void Worker::sync() {
    const Nanos end = std::max(host, gpu) + kMicrosecond;
    call("cudaStreamSynchronize_v3020", {host, end});
    host = end;
}

void Worker::push(const QString& name, const QString& json, int domain) {
    m_open.push_back({host, name, json, domain});
}

void Worker::pop() {
    const OpenRange& open = m_open.back();
    range(open.name, {open.start, host}, open.json, open.domain);
    m_open.pop_back();
}

ExportBuilder::ExportBuilder() {
    for (const QString& statement : exportSchema())
        m_statements.push_back({statement});
    insert("META_DATA_EXPORT", "name, value", {"EXPORT_PRODUCT_VERSION", "2025.3.1.90"});
}

Worker& ExportBuilder::worker(int pid, int device, std::optional<int> gpu) {
    Worker& added = m_workers.emplace_back(*this, pid, device);
    const int id = gpu.value_or(device);
    if (!m_gpus.contains(id)) {
        m_gpus << id;
        insert("TARGET_INFO_GPU", "vmId, id, name, uuid, smCount",
               {qint64(1) << 48, id, "NVIDIA Test GPU", "uuid-" + QString::number(id), 132});
    }
    if (!m_lastCorrelations.contains(pid)) {
        m_lastCorrelations[pid] = 0;
        insert("PROCESSES", "globalPid, pid, name", {added.globalPid(), pid, "python"});
    }
    insert("TARGET_INFO_CUDA_DEVICE", "gpuId, cudaId, pid", {id, device, pid});
    return added;
}

void ExportBuilder::insert(const QString& table, const QString& columns, const QVariantList& values) {
    if (!m_path.isEmpty())
        qFatal("The trace is already written.");
    const QString marks = QStringList(values.size(), "?").join(", ");
    m_statements.push_back({QString("INSERT INTO %1 (%2) VALUES (%3)").arg(table, columns, marks), values});
}

int ExportBuilder::stringId(const QString& text) {
    if (!m_strings.contains(text)) {
        const int id = int(m_strings.size());
        m_strings.insert(text, id);
        insert("StringIds", "id, value", {id, text});
    }
    return m_strings.value(text);
}

QString ExportBuilder::path() {
    if (m_path.isEmpty()) {
        m_path = scratchPath("trace.sqlite");
        m_statements.insert(m_statements.end(), m_edits.begin(), m_edits.end());
        execute(m_path, m_statements);
    }
    return m_path;
}

} // namespace nsx::test
