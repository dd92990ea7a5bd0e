#pragma once

#include "tests/support/export_builder.h"

#include <map>

namespace nsx::test {

/// A worker whose streams each have a clock of their own, and are joined by events. Calls that do not launch take 1 µs.
class StreamModel {
public:
    struct Event {
        int id = 0;
        Nanos time = 0;
    };

    /// Without `hasRows` the export has the calls, but does not say which stream or event they mean.
    explicit StreamModel(ExportBuilder& builder, bool hasRows = true)
        : w(builder.worker(10)), m_builder(builder), m_hasRows(hasRows) {
        for (const char* table : {"SYNCHRONIZATION", "CUDA_EVENT"})
            builder.sql(
                QString("CREATE TABLE CUPTI_ACTIVITY_KIND_%1 (globalPid, correlationId, deviceId, streamId, eventId)")
                    .arg(table));
    }

    void launch(const QString& name, Nanos duration, int stream = Worker::kDefaultStream) {
        w.gpu = m_free[stream];
        m_free[stream] = w.launch(name, duration, stream).end;
    }

    void copy(Nanos duration, int stream, CopyKind kind = CopyKind::HtoD) {
        const int correlation = call("cudaMemcpyAsync_v3020", Worker::kLaunchTime);
        const Nanos start = std::max(w.host, m_free[stream]);
        m_free[stream] = start + duration;
        w.copy({start, start + duration}, 10 * duration, kind, Worker::Pinned, correlation, stream);
    }

    Event record(int stream = Worker::kDefaultStream) {
        addRow("CUDA_EVENT", call("cudaEventRecord_v3020", kMicrosecond), stream, ++m_events);
        return {m_events, m_free[stream]};
    }

    void makeWait(int stream, Event event) {
        addRow("SYNCHRONIZATION", call("cudaStreamWaitEvent_v3020", kMicrosecond), stream, event.id);
        m_free[stream] = std::max(m_free[stream], event.time);
    }

    void await(Event event) {
        addRow("SYNCHRONIZATION",
               call("cudaEventSynchronize_v3020", std::max<Nanos>(0, event.time - w.host) + kMicrosecond), UINT32_MAX,
               event.id);
    }

    /// Asks every 50 µs until the event has happened.
    void poll(Event event) {
        for (; w.host < event.time; w.work(49 * kMicrosecond))
            m_builder.sql(QString("UPDATE CUPTI_ACTIVITY_KIND_RUNTIME SET returnValue = 600 WHERE correlationId = %1")
                              .arg(call("cudaEventQuery_v3020", kMicrosecond)));
        call("cudaEventQuery_v3020", kMicrosecond);
    }

    void work(const QString& range, Nanos duration) {
        w.push(range);
        w.work(duration);
        w.pop();
    }

    Worker& w;

private:
    int call(const QString& name, Nanos duration) {
        w.work(duration);
        return w.call(name, {w.host - duration, w.host});
    }

    void addRow(const char* table, int correlation, qint64 stream, int event) {
        if (m_hasRows)
            m_builder.sql(QString("INSERT INTO CUPTI_ACTIVITY_KIND_%1 VALUES (%2, %3, 0, %4, %5)")
                              .arg(table)
                              .arg(w.globalPid())
                              .arg(correlation)
                              .arg(stream)
                              .arg(event));
    }

    ExportBuilder& m_builder;
    bool m_hasRows;
    std::map<int, Nanos> m_free;
    int m_events = 0;
};

} // namespace nsx::test
