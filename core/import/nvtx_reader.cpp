#include "core/import/nvtx_reader.h"

#include "core/import/nccl_payload.h"

namespace nsx {
namespace {

enum NvtxField { Start, End, EventType, GlobalTid, Text, TextId, DomainId, JsonText, JsonTextId, BinaryData };
enum NvtxType { Mark = 34, ThreadName = 39, PushPopRange = 59, StartEndRange = 60, DomainName = 75 };

class NvtxReader {
public:
    NvtxReader(ReadContext& context, NamePool& names, RawThreads& threads)
        : m_context(context), m_names(names), m_threads(threads), m_clock(context.clock()) {}

    NvtxLabels read() {
        readSchemas();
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
        return std::move(m_labels);
    }

private:
    NameId nameOf(RowView row) {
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
            readPayload(row, span->start, thread);
    }

    void readSchemas() {
        m_context.file.forEachRow("NVTX_PAYLOAD_SCHEMA_ENTRIES",
                                  {"domainId", "schemaId", {"name", Field::Bytes}, "type", "offset"},
                                  [this](RowView row) {
                                      m_schemas.addEntry(uint64_t(row.valueOr(0, 0)), uint64_t(row[1]), row.bytes(2),
                                                         row[3], uint64_t(row.valueOr(4, 0)));
                                  });
    }

    void readPayload(RowView row, Nanos start, Thread& thread) {
        const std::string_view json =
            row.has(JsonText) ? row.bytes(JsonText) : m_names[m_context.strings[row[JsonTextId]]];
        // Step after step sends the same sizes.
        if (json != m_lastJson) {
            m_lastJson = json;
            m_lastFields = parseNcclJson(json);
        }
        const NcclFields fields = json.empty() ? m_schemas.parse(row.bytes(BinaryData)) : m_lastFields;
        constexpr int64_t kMostRanks = 1 << 24;
        const uint64_t communicator = fields[NcclFields::Communicator].value_or(0);
        const auto rank = fields.upTo(NcclFields::RankNumber, kMostRanks);
        const auto size = fields.upTo(NcclFields::RankCount, kMostRanks);
        if (rank && size) {
            std::vector<Membership>& memberships = m_labels.memberships[processKey(row[GlobalTid])];
            if (memberships.size() < limits::kRanks)
                memberships.push_back(
                    {communicator, int(*rank), int(*size), fields.upTo(NcclFields::Device, kMostRanks)});
        } else if (communicator != 0 || fields[NcclFields::Bytes]) {
            int64_t bytes = fields.upTo(NcclFields::Bytes, limits::kTransferBytes).value_or(NcclPayload::kAbsent);
            bytes = m_bytes > limits::kTableSum ? NcclPayload::kAbsent : bytes;
            m_bytes += bytes;
            thread.ncclPayloads.append(
                {start, communicator, bytes,
                 int32_t(fields.upTo(NcclFields::Peer, kMostRanks).value_or(NcclPayload::kAbsent))});
        }
    }

    ReadContext& m_context;
    NamePool& m_names;
    RawThreads& m_threads;
    RowClock m_clock;
    NvtxLabels m_labels;
    NcclBlobSchemas m_schemas;
    std::string m_lastJson;
    NcclFields m_lastFields;
    int64_t m_bytes = 0;
};

} // namespace

NvtxLabels readNvtx(ReadContext& context, NamePool& names, RawThreads& threads) {
    return NvtxReader(context, names, threads).read();
}

} // namespace nsx
