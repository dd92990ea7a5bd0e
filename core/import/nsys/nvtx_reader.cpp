#include "core/import/nsys/nvtx_reader.h"

#include "core/import/nsys/nccl_reader.h"
#include "core/import/nsys/python_stacks.h"

namespace nsx {
namespace {

enum NvtxField { Start, End, EventType, GlobalTid, Text, TextId, DomainId, JsonText, JsonTextId, BinaryData };
enum NvtxType { Mark = 34, ThreadName = 39, PushPopRange = 59, StartEndRange = 60, DomainName = 75 };

class NvtxReader {
public:
    NvtxReader(ReadContext& context, NamePool& names, StackTree& stacks, RawThreads& threads)
        : m_context(context), m_names(names), m_threads(threads), m_clock(context.clock()),
          m_nccl(context, names, threads), m_python(context, names, stacks), m_holdingGil(names.intern("Holding GIL")),
          m_waitingForGil(names.intern("Waiting for GIL")) {}

    NvtxLabels read() {
        const Fields fields = {"start",
                               "end",
                               "eventType",
                               "globalTid",
                               {"text", Field::Bytes},
                               "textId",
                               "domainId",
                               {"jsonText", Field::Bytes},
                               "jsonTextId",
                               {"binaryData", Field::Bytes}};
        m_context.file.forEachRow("NVTX_EVENTS", fields, [this](RowView row) { readRow(row); });
        m_context.noteSkipped("NVTX_EVENTS", m_clock.skipped());
        placeUnnamedMarks();
        m_labels.memberships = m_nccl.finish();
        return std::move(m_labels);
    }

private:
    /// What it is depends on its domain, whose name may come in a later row.
    struct UnnamedMark {
        int64_t globalTid;
        uint16_t domain;
        StackSample sample;
        bool hasStack;
    };

    NameId nameOf(RowView row) {
        if (row.isTooLong(Text))
            m_context.refuseLongName();
        const std::string_view text = row.bytes(Text);
        return text.empty() ? m_context.nameOf(row[TextId]) : m_names.intern(text);
    }

    void readRow(RowView row) {
        // A table cut down by a script may have lost the column.
        switch (row.valueOr(EventType, row.has(End) ? PushPopRange : Mark)) {
        case PushPopRange:
        case StartEndRange:
            if (row.has(End))
                readRange(row);
            else if (!gilListOf(row, nameOf(row)))
                readInstant(row, &Thread::openRanges);
            break;
        case Mark:
            if (row.bytes(Text).empty() && m_context.strings[row[TextId]] == kNoName)
                readUnnamedMark(row);
            else
                readInstant(row, &Thread::marks);
            break;
        case ThreadName: m_labels.threadNames[uint64_t(row[GlobalTid])] = m_names.text(nameOf(row)); break;
        case DomainName:
            m_labels.domains[processKey(row[GlobalTid])][uint16_t(row.valueOr(DomainId, 0))] =
                m_names.text(nameOf(row));
            break;
        default: break;
        }
    }

    void readInstant(RowView row, Events Thread::*events) {
        if (const auto span = m_clock.span(row[Start], row[Start]))
            (m_threads[row[GlobalTid]].*events).append(*span, nameOf(row));
    }

    std::string_view jsonOf(RowView row) const {
        return row.has(JsonText) ? row.bytes(JsonText) : m_names[m_context.strings[row[JsonTextId]]];
    }

    void readUnnamedMark(RowView row) {
        const auto span = m_clock.span(row[Start], row[Start]);
        if (!span)
            return;
        const std::optional<StackSample> sample = m_python.read(jsonOf(row), span->start);
        m_unnamedMarks.append({row[GlobalTid], uint16_t(row.valueOr(DomainId, 0)),
                               sample.value_or(StackSample{span->start}), sample.has_value()});
    }

    void placeUnnamedMarks() {
        for (const UnnamedMark& mark : m_unnamedMarks) {
            const std::map<int64_t, QString>& domains = m_labels.domains[processKey(mark.globalTid)];
            const auto domain = domains.find(mark.domain);
            const auto isIn = [&](const char* name) {
                return domain != domains.end() && domain->second == QLatin1String(name);
            };
            Thread& thread = m_threads[mark.globalTid];
            if (mark.sample.stack != kEmptyStack)
                (isIn("Python Backtrace on CUDA") ? thread.pythonBacktraces : thread.pythonSamples).append(mark.sample);
            else if (isIn("Python Periodic Sampling"))
                m_labels.samplesWithoutStacks += mark.hasStack ? 0 : 1;
            else if (!mark.hasStack)
                thread.marks.append({mark.sample.time, mark.sample.time}, m_context.unknownName);
        }
    }

    /// Null for a range that is the program's own. nsys has a domain for these.
    Events Thread::*gilListOf(RowView row, NameId name) const {
        if (row.valueOr(DomainId, 0) == 0)
            return nullptr;
        return name == m_holdingGil ? &Thread::gilHolds : name == m_waitingForGil ? &Thread::gilWaits : nullptr;
    }

    void readRange(RowView row) {
        const auto span = m_clock.span(row[Start], row[End]);
        if (!span)
            return;
        Thread& thread = m_threads[row[GlobalTid]];
        const NameId name = nameOf(row);
        if (Events Thread::*const list = gilListOf(row, name))
            return (thread.*list).append(*span, name);
        thread.ranges.append(*span, name);
        thread.ranges.domain.append(uint16_t(row.valueOr(DomainId, 0)));
        if (row.has(JsonText) || row.has(JsonTextId) || row.has(BinaryData))
            m_nccl.add(row[GlobalTid], span->start, jsonOf(row), row.bytes(BinaryData));
    }

    ReadContext& m_context;
    NamePool& m_names;
    RawThreads& m_threads;
    EventClock m_clock;
    NcclReader m_nccl;
    PythonStacks m_python;
    NameId m_holdingGil;
    NameId m_waitingForGil;
    Column<UnnamedMark> m_unnamedMarks;
    NvtxLabels m_labels;
};

} // namespace

NvtxLabels readNvtx(ReadContext& context, NamePool& names, StackTree& stacks, RawThreads& threads) {
    return NvtxReader(context, names, stacks, threads).read();
}

} // namespace nsx
