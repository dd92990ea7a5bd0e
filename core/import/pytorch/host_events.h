#pragma once

#include "core/import/pytorch/frame_names.h"
#include "core/import/pytorch/gpu_events.h"

namespace nsx {

/// Gathers what one file's threads did. Spans are in the trace's time.
class HostEvents {
public:
    HostEvents(QString path, TraceBuilder& builder)
        : m_path(std::move(path)), m_names(builder.names()), m_stacks(builder.stacks()), m_sketch(builder.sketch()) {}

    /// Throws an Error at a call of a second process: correlation ids would then lead to the wrong launches.
    void addCall(const TraceEvent& event, Span span, NameId name);
    /// An operator, a label or a frame.
    void addRange(const TraceEvent& event, Span span, NameId name);
    void addCollective(const TraceEvent& event, Span span, const EventBlock& block);
    void addSync(const TraceEvent& event);
    void addOverhead(Span span, NameId name);
    void addName(const TraceEvent& event, std::string_view name);

    /// Fills the draft's threads and its process.
    void finish(FileDraft& draft);

private:
    /// Each call of a collective is described up to three times, by ranges inside each other.
    enum Trust { ByArguments, ByLabel, ByOperator, TrustCount };
    struct Gathered {
        Thread thread;
        std::array<std::vector<CollectiveCall>, TrustCount> collectives;
    };

    Gathered& of(const TraceEvent& event);
    void placeOverheads();

    QString m_path;
    NamePool& m_names;
    StackTree& m_stacks;
    Sketch* m_sketch;
    Groups<NamedFrame> m_frames; ///< By the name in the file.
    Groups<Gathered> m_threads;
    Process m_process;
    bool m_hasCalls = false;
    Groups<bool> m_groups;
    std::vector<std::pair<Span, NameId>> m_overheads;
    std::map<int, QString> m_processNames;
    std::map<int, QString> m_threadNames;
};

} // namespace nsx
