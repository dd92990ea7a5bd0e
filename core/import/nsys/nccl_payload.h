#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

// NCCL's ranges carry a payload after `nsys export --include-json true` or `--include-blobs true`. With `--trace=nccl`
// nsys writes ranges of its own in their place, whose payloads count elements of a type rather than bytes.

namespace nsx {

struct NcclFields {
    enum Key { Communicator, Bytes, Peer, RankNumber, RankCount, Device, Elements, TypeNameId, CallId, KeyCount };
    std::array<std::optional<uint64_t>, KeyCount> values;
    std::optional<int> elementBytes; ///< Where the payload spells the type out, rather than give its name's id.

    std::optional<uint64_t> operator[](Key key) const { return values[key]; }
    /// Nothing where it is missing or above `most`, which a negative number is.
    std::optional<int64_t> upTo(Key key, int64_t most) const {
        return values[key] && values[key] <= uint64_t(most) ? std::optional(int64_t(*values[key])) : std::nullopt;
    }
};

/// From NCCL's name for a type, such as "ncclBfloat16".
std::optional<int> ncclTypeBytes(std::string_view name);

/// Picks the numbers out by their keys. It runs millions of times, which a general JSON parser is too slow for.
NcclFields parseNcclJson(std::string_view json);

/// Where the fields lie in each kind of blob, from NVTX_PAYLOAD_SCHEMA_ENTRIES.
class NcclBlobSchemas {
public:
    /// Ignores the entries that are not NCCL's.
    void addEntry(uint64_t domain, uint64_t schema, std::string_view name, int64_t type, uint64_t offset);
    NcclFields parse(std::string_view blob) const;

private:
    struct Place {
        uint64_t offset = 0;
        uint64_t size = 0; ///< 0 where the schema lacks the field.
    };
    std::map<std::pair<uint64_t, uint64_t>, std::array<Place, NcclFields::KeyCount>> m_schemas;
};

} // namespace nsx
