#include "core/import/nsys/nccl_reader.h"

namespace nsx {

NcclReader::NcclReader(const ReadContext& context, const NamePool& names, RawThreads& threads)
    : m_context(context), m_names(names), m_threads(threads) {
    context.file.forEachRow("NVTX_PAYLOAD_SCHEMA_ENTRIES",
                            {"domainId", "schemaId", {"name", Field::Bytes}, "type", "offset"}, [this](RowView row) {
                                m_schemas.addEntry(uint64_t(row.valueOr(0, 0)), uint64_t(row[1]), row.bytes(2), row[3],
                                                   uint64_t(row.valueOr(4, 0)));
                            });
}

void NcclReader::add(int64_t globalTid, Nanos start, std::string_view json, std::string_view blob) {
    constexpr int64_t kMostRanks = 1 << 24;
    // Step after step sends the same sizes.
    if (json != m_lastJson) {
        m_lastJson = json;
        m_lastFields = parseNcclJson(json);
    }
    const NcclFields fields = json.empty() ? m_schemas.parse(blob) : m_lastFields;
    const uint64_t communicator = fields[NcclFields::Communicator].value_or(0);
    const auto rank = fields.upTo(NcclFields::RankNumber, kMostRanks);
    const auto size = fields.upTo(NcclFields::RankCount, kMostRanks);
    const auto peer = fields.upTo(NcclFields::Peer, kMostRanks);
    if (rank && size)
        addMembership(processKey(globalTid),
                      {communicator, int(*rank), int(*size), fields.upTo(NcclFields::Device, kMostRanks)});
    const bool hasSize = fields[NcclFields::Bytes] || fields[NcclFields::Elements];
    if (!hasSize && (communicator == 0 || (rank && size)))
        return;

    Column<NcclPayload>& payloads = m_threads[globalTid].ncclPayloads;
    if (const auto call = fields[NcclFields::CallId]; call && peer)
        m_peers[processKey(globalTid)].insert(*call, int32_t(*peer));
    else if (call && rank)
        m_unaddressed.push_back({globalTid, payloads.size(), *call, int32_t(*rank)});
    payloads.append({start, communicator, bytesOf(fields), int32_t(peer.value_or(NcclPayload::kAbsent))});
}

void NcclReader::addMembership(uint64_t process, const Membership& membership) {
    std::vector<Membership>& known = m_memberships[process];
    // With `--trace=nccl` every range repeats it.
    if (known.size() < limits::kRanks && std::find(known.begin(), known.end(), membership) == known.end())
        known.push_back(membership);
}

int64_t NcclReader::bytesOf(const NcclFields& fields) {
    std::optional<int64_t> bytes = fields.upTo(NcclFields::Bytes, limits::kTransferBytes);
    std::optional<int> elementBytes = fields.elementBytes;
    if (const auto id = fields.upTo(NcclFields::TypeNameId, INT64_MAX))
        elementBytes = ncclTypeBytes(m_names[m_context.strings[*id]]);
    if (elementBytes) {
        if (const auto elements = fields.upTo(NcclFields::Elements, limits::kTransferBytes / *elementBytes))
            bytes = *elements * *elementBytes;
    }
    if (!bytes || m_bytes > limits::kTableSum)
        return NcclPayload::kAbsent;
    m_bytes += *bytes;
    return *bytes;
}

std::map<uint64_t, std::vector<Membership>> NcclReader::finish() {
    for (const Unaddressed& call : m_unaddressed) {
        // A send to oneself uses no channel, and so has no later range. Where no call has one, nothing is known.
        if (const auto peers = m_peers.find(processKey(call.globalTid)); peers != m_peers.end())
            m_threads[call.globalTid].ncclPayloads[call.payload].peer = peers->second.value(call.call, call.ownRank);
    }
    return std::move(m_memberships);
}

} // namespace nsx
