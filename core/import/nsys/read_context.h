#pragma once

#include "core/base/limits.h"
#include "core/import/event_clock.h"
#include "core/import/nsys/export_file.h"
#include "core/trace/trace.h"

#include <QHash>
#include <QSet>

namespace nsx {

/// An export's StringIds, as names of the trace.
class StringTable {
public:
    StringTable(const ExportFile& file, NamePool& names);

    /// kNoName for a null or unknown id, and for a text that is too long.
    Q_ALWAYS_INLINE NameId operator[](int64_t id) const {
        return uint64_t(id) < m_dense.size() ? m_dense[size_t(id)] : sparse(id);
    }
    /// Such as the program's whole output.
    bool isTooLong(int64_t id) const { return m_tooLong.contains(id); }
    /// What CUPTI calls the wait of a launch for room in the GPU's queue.
    NameId fullQueueName() const { return m_fullQueueName; }
    /// Whether it names something that the profiler does for itself.
    bool isProfilerWork(NameId name) const { return m_profilerWork.contains(name); }

private:
    NameId sparse(int64_t id) const;

    NameId m_fullQueueName;
    QSet<Index> m_profilerWork;
    QSet<qint64> m_tooLong;
    std::vector<NameId> m_dense;
    QHash<qint64, NameId> m_sparse;
};

/// What the readers of one export share. They run side by side, so only the NVTX reader may add names.
class ReadContext {
public:
    ReadContext(const ExportFile& exportFile, NamePool& names, Nanos zero, Span wanted);

    const ExportFile& file;
    const StringTable strings;
    /// For an event whose name is missing from StringIds.
    const NameId unknownName;

    /// An event's name. Throws an Error where that is too long.
    Q_ALWAYS_INLINE NameId nameOf(int64_t stringId) const {
        const NameId name = strings[stringId];
        return name == kNoName ? nameOfMissing(stringId) : name;
    }
    [[noreturn]] void refuseLongName() const;

    /// Calls `visit(row, span)` for the rows whose first two fields are a believable start and end.
    template <typename Visit>
    void forEachEvent(const char* table, const Fields& fields, const Visit& visit) {
        EventClock rowClock = clock();
        file.scan(table, fields, [&](const RowBatch& batch) {
            // Copies, which no write to a column can change, and which so need not be read again for each row.
            EventClock ownClock = rowClock;
            const Visit ownVisit = visit;
            batch.forEachRow([&](RowView row) {
                if (const auto span = ownClock.span(row[0], row[1]))
                    ownVisit(row, *span);
            });
            rowClock = ownClock;
        });
        noteSkipped(table, rowClock.skipped());
    }

    EventClock clock() const { return {m_zero, m_wanted}; }
    void noteSkipped(const char* table, int64_t rows);
    QStringList warnings() const;

private:
    NameId nameOfMissing(int64_t stringId) const;

    Nanos m_zero;
    Span m_wanted;
    std::mutex m_mutex;
    std::map<QString, int64_t> m_skipped;
};

/// `globalTid` and `globalPid` hold the thread in bits 0-23, the pid in 24-47, and the machine above.
constexpr uint64_t processKey(int64_t globalId) {
    return globalId == kNull ? 0 : uint64_t(globalId) >> 24;
}
constexpr int low24Bits(uint64_t id) {
    return int(id & 0xffffff);
}
/// CUPTI counts in 32 bits, from 1.
constexpr Index correlationOf(int64_t id) {
    return id == kNull || id == 0 ? kNone : Index(id);
}

} // namespace nsx
