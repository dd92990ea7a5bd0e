#pragma once

#include "tests/support/database.h"
#include "tests/support/fixtures.h"

#include <QHash>

#include <deque>

namespace nsx::test {

class ExportBuilder;

/// One process on one device. Either state each event's span, or model a workload with the two clocks.
class Worker {
public:
    static constexpr Nanos kLaunchTime = 5 * kMicrosecond;
    static constexpr int kDefaultStream = 7;
    /// CUPTI's kinds of memory.
    enum Memory { Pageable, Pinned, Device };

    Worker(ExportBuilder& builder, int pid, int device)
        : m_builder(builder), m_pid(pid), m_tid(pid), m_device(device) {}

    /// A correlation id of 0 means that no launch was recorded.
    void kernel(const QString& name, Span span, int stream = kDefaultStream, int correlation = 0);
    /// `hostKind` is the memory on the host's side, whichever way the copy goes.
    void copy(Span span, qint64 bytes, CopyKind kind = CopyKind::HtoD, int hostKind = Pinned, int correlation = 0,
              int stream = kDefaultStream);
    void graph(Span span, int graphId, int correlation = 0);
    /// Returns its correlation id. They count from 1 in each process, so they repeat between processes.
    int call(const QString& name, Span span);
    void range(const QString& name, Span span, const QString& json = {}, int domain = 0);
    /// One of the profiler's own rows, on the current thread.
    void overhead(const QString& name, Span span);
    void mark(const QString& name, Nanos time);
    void nameDomain(int domain, const QString& name);
    /// Later host events go to this thread. The first thread's id is the pid.
    Worker& onThread(int tid);

    /// Launches a kernel, which starts when both the call and the GPU's earlier work have ended. Returns its span.
    Span launch(const QString& name, Nanos duration, int stream = kDefaultStream);
    /// Launches a graph that is traced with these kernels, each of which takes `duration`.
    void replay(int graphId, const QStringList& kernels, Nanos duration);
    /// Spends time on the host, outside CUDA.
    void work(Nanos duration) { host += duration; }
    /// Blocks the host until the GPU has finished.
    void sync();
    void push(const QString& name, const QString& json = {}, int domain = 0);
    void pop();

    qint64 globalPid() const { return qint64(1) << 48 | qint64(m_pid) << 24; }
    qint64 globalTid() const { return globalPid() | m_tid; }

    Nanos host = 0;
    Nanos gpu = 0;
    int grid = 1; ///< Of the kernels that follow.

private:
    struct OpenRange {
        Nanos start;
        QString name;
        QString json;
        int domain;
    };
    void operation(const QString& table, Span span, int stream, int correlation, const QString& columns,
                   const QVariantList& values);

    ExportBuilder& m_builder;
    int m_pid;
    int m_tid;
    int m_device;
    std::vector<OpenRange> m_open;
};

/// Writes an export with the tables and columns of Nsight Systems into a temporary folder.
class ExportBuilder {
public:
    ExportBuilder();
    Q_DISABLE_COPY_MOVE(ExportBuilder)

    /// `device` is CUDA's ordinal in that process, and `gpu` the physical one, by default the same.
    Worker& worker(int pid, int device = 0, std::optional<int> gpu = {});
    /// Adds a row. `columns` is a list separated by commas.
    void insert(const QString& table, const QString& columns, const QVariantList& values);
    /// The id of `text` in StringIds.
    int stringId(const QString& text);
    /// Runs after all rows are written.
    void sql(const QString& statement) { m_edits.push_back({statement}); }

    /// The first call writes the file; nothing can be added after that.
    QString path();
    RunPtr open(const RunOptions& options = {}) { return openPath(path(), options); }

private:
    friend class Worker;

    std::deque<Worker> m_workers;
    std::vector<SqlStatement> m_statements;
    std::vector<SqlStatement> m_edits;
    QHash<QString, int> m_strings;
    QHash<int, int> m_lastCorrelations; ///< By pid.
    QList<int> m_gpus;
    QString m_path;
};

} // namespace nsx::test
