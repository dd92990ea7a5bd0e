#include "core/import/nsys/nccl_payload.h"

#include <QtEndian>

#include <charconv>

namespace nsx {
namespace {

std::optional<size_t> keyNamed(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, NcclFields::Key>, 13> keys = {{
        {"NCCL communicator ID", NcclFields::Communicator},
        {"Message size [bytes]", NcclFields::Bytes},
        {"Bytes", NcclFields::Bytes}, // Of some calls, up to NCCL 2.24.
        {"Peer rank", NcclFields::Peer},
        {"Rank", NcclFields::RankNumber},
        {"No. of ranks", NcclFields::RankCount},
        {"CUDA device", NcclFields::Device},
        // `--trace=nccl`
        {"Hash", NcclFields::Communicator},
        {"Peer", NcclFields::Peer},
        {"NumRanks", NcclFields::RankCount},
        {"Count", NcclFields::Elements},
        {"Datatype", NcclFields::TypeNameId},
        {"ApiId", NcclFields::CallId},
    }};
    for (const auto& [key, field] : keys) {
        if (key == name)
            return size_t(field);
    }
    return std::nullopt;
}

} // namespace

std::optional<int> ncclTypeBytes(std::string_view name) {
    // The one type that ncclDatatypeToString has no name for is ncclUint8.
    if (name == "Unknown")
        return 1;
    // The first number in a name is the width: ncclUint64, ncclFloat8e4m3.
    const size_t digits = name.find_first_of("123456789");
    int bits = 0;
    if (name.starts_with("nccl") && digits != std::string_view::npos)
        std::from_chars(name.data() + digits, name.data() + name.size(), bits);
    return bits == 8 || bits == 16 || bits == 32 || bits == 64 ? std::optional(bits / 8) : std::nullopt;
}

NcclFields parseNcclJson(std::string_view json) {
    NcclFields fields;
    for (size_t open = json.find('"'); open != std::string_view::npos;) {
        const size_t close = json.find('"', open + 1);
        if (close == std::string_view::npos)
            break;
        if (const auto key = keyNamed(json.substr(open + 1, close - open - 1))) {
            const size_t digits = json.find_first_not_of(" \t\r\n:\"", close + 1);
            uint64_t value = 0;
            if (digits != std::string_view::npos &&
                std::from_chars(json.data() + digits, json.data() + json.size(), value).ec == std::errc())
                fields.values[*key] = value;
            else if (digits != std::string_view::npos && key == NcclFields::TypeNameId)
                fields.elementBytes = ncclTypeBytes(json.substr(digits, json.find('"', digits) - digits));
        }
        open = json.find('"', close + 1);
    }
    return fields;
}

void NcclBlobSchemas::addEntry(uint64_t domain, uint64_t schema, std::string_view name, int64_t type, uint64_t offset) {
    // NVTX's int, unsigned, int32 and uint32; then its longs, int64, uint64 and size_t.
    const bool isNarrow = type == 5 || type == 6 || type == 15 || type == 16;
    const bool isWide = (type >= 7 && type <= 10) || type == 17 || type == 18 || type == 22;
    if (const auto key = keyNamed(name); key && (isNarrow || isWide))
        m_schemas[{domain, schema}][*key] = {offset, isNarrow ? 4U : 8U};
}

NcclFields NcclBlobSchemas::parse(std::string_view blob) const {
    enum { Domain, Schema, PayloadSize, PayloadOffset, HeaderWords };
    NcclFields fields;
    if (blob.size() < HeaderWords * sizeof(uint64_t))
        return fields;
    const auto word = [&](size_t i) {
        return uint64_t(qFromLittleEndian<quint64>(blob.data() + i * sizeof(uint64_t)));
    };
    const auto schema = m_schemas.find({word(Domain), word(Schema)});
    if (schema == m_schemas.end() || word(PayloadOffset) > blob.size())
        return fields;
    const std::string_view payload = blob.substr(word(PayloadOffset), word(PayloadSize));
    for (size_t key = 0; key < NcclFields::KeyCount; ++key) {
        const Place place = schema->second[key];
        if (place.size == 0 || place.size > payload.size() || place.offset > payload.size() - place.size)
            continue;
        const char* bytes = payload.data() + place.offset;
        fields.values[key] = place.size == 4 ? qFromLittleEndian<quint32>(bytes) : qFromLittleEndian<quint64>(bytes);
    }
    return fields;
}

} // namespace nsx
