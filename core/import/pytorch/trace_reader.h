#pragma once

#include "core/import/event_clock.h"
#include "core/import/pytorch/event_stream.h"
#include "core/import/pytorch/host_events.h"

namespace nsx {

/// Makes a FileDraft of one file's events.
class TraceReader {
public:
    /// `zero` is the file's time that is 0 in the trace, and `wanted` is in the trace's time.
    TraceReader(const QString& path, Nanos zero, Span wanted, TraceBuilder& builder);

    void add(const EventBlock& block);
    /// Warns of what was skipped.
    FileDraft finish(const StreamSummary& summary);

private:
    void add(const TraceEvent& event, Span span, const EventBlock& block);
    void warn(const StreamSummary& summary, const QString& name);

    QString m_path;
    TraceBuilder& m_builder;
    EventClock m_clock;
    GpuEvents m_gpu;
    HostEvents m_host;
    bool m_isRocm = false;
};

} // namespace nsx
