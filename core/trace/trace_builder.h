#pragma once

#include "core/trace/rank_drafts.h"

namespace nsx {

/// One file's events as an importer reads them: in any order, with correlation ids in place of links. Times are the
/// trace's.
struct FileDraft {
    SourceFile file;
    std::vector<RankDraft> ranks;
    /// By process and thread id. Each call's `range` holds its correlation id, or kNone.
    std::map<std::pair<ProcessKey, int>, Thread> threads;
    /// Has an entry for each key of the two above, with its pid and labels. The builder sets its file and threads.
    std::map<ProcessKey, Process> processes;
    std::vector<Counter> counters; ///< Each sorted by time.
    Groups<FrameId> frames;        ///< By NameId, for each name in a Thread::frames.
};

/// The one way to make a Trace. It sorts and links the events and numbers the ranks, so that no format has to.
class TraceBuilder {
public:
    explicit TraceBuilder(const Source& source, Sketch* sketch = nullptr);

    NamePool& names() { return m_trace.names; }
    StackTree& stacks() { return m_trace.stacks; }
    /// For the readers to draw in as they go. Null where nobody watches.
    Sketch* sketch() const { return m_sketch; }
    /// Notes, as prose, what had to be skipped or assumed.
    void warn(const QString& warning) { m_trace.warnings << warning; }
    /// Throws an Error where the trace outgrows a limit.
    void add(FileDraft draft);
    /// `origin` is the time on the first file's clock that is 0 in the trace.
    Trace finish(Nanos origin = 0) &&;

private:
    void addHost(FileDraft& draft);
    void link(FileDraft& draft, size_t firstProcess);
    void addDevices(FileDraft& draft);

    Trace m_trace;
    Sketch* m_sketch;
};

} // namespace nsx
