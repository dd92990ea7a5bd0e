#include "core/import/nsys/nvtx_reader.h"

#include "core/import/nsys/nccl_reader.h"

namespace nsx {
namespace {

enum NvtxField { Start, End, EventType, GlobalTid, Text, TextId, DomainId, JsonText, JsonTextId, BinaryData };
enum NvtxType { Mark = 34, ThreadName = 39, PushPopRange = 59, StartEndRange = 60, DomainName = 75 };

class NvtxReader {
public:
    NvtxReader(ReadContext& context, NamePool& names, RawThreads& threads)
        : m_context(context), m_names(names), m_threads(threads), m_clock(context.clock()),
          m_nccl(context, names, threads) {}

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
        m_labels.memberships = m_nccl.finish();
        return std::move(m_labels);
    }

private:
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
            else
                readInstant(row, &Thread::openRanges);
            break;
        case Mark: readInstant(row, &Thread::marks); break;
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

    void readRange(RowView row) {
        const auto span = m_clock.span(row[Start], row[End]);
        if (!span)
            return;
        Thread& thread = m_threads[row[GlobalTid]];
        thread.ranges.append(*span, nameOf(row));
        thread.ranges.domain.append(uint16_t(row.valueOr(DomainId, 0)));
        if (row.has(JsonText) || row.has(JsonTextId) || row.has(BinaryData))
            m_nccl.add(row[GlobalTid], span->start,
                       row.has(JsonText) ? row.bytes(JsonText) : m_names[m_context.strings[row[JsonTextId]]],
                       row.bytes(BinaryData));
    }

    ReadContext& m_context;
    NamePool& m_names;
    RawThreads& m_threads;
    EventClock m_clock;
    NcclReader m_nccl;
    NvtxLabels m_labels;
};

} // namespace

NvtxLabels readNvtx(ReadContext& context, NamePool& names, RawThreads& threads) {
    return NvtxReader(context, names, threads).read();
}

} // namespace nsx
