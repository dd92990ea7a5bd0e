#pragma once

#include "core/import/nsys/host_reader.h"
#include "core/import/nsys/nccl_payload.h"

namespace nsx {

/// Turns the payloads of NCCL's ranges into each thread's `ncclPayloads`, and each process's memberships.
class NcclReader {
public:
    NcclReader(const ReadContext& context, const NamePool& names, RawThreads& threads);

    /// Of the range that starts at `start`. Either `json` or `blob` may be empty.
    void add(int64_t globalTid, Nanos start, std::string_view json, std::string_view blob);
    /// Returns the memberships by process key.
    std::map<uint64_t, std::vector<Membership>> finish();

private:
    /// With `--trace=nccl` a send's own range lacks its peer, which a later range of the same call gives.
    struct Unaddressed {
        int64_t globalTid;
        size_t payload;
        uint64_t call;
        int32_t ownRank;
    };
    void addMembership(uint64_t process, const Membership& membership);
    int64_t bytesOf(const NcclFields& fields);

    const ReadContext& m_context;
    const NamePool& m_names;
    RawThreads& m_threads;
    NcclBlobSchemas m_schemas;
    std::string m_lastJson;
    NcclFields m_lastFields;
    int64_t m_bytes = 0;
    std::map<uint64_t, std::vector<Membership>> m_memberships;
    std::vector<Unaddressed> m_unaddressed;
    std::map<uint64_t, QHash<quint64, int32_t>> m_peers; ///< By process key, then by call.
};

} // namespace nsx
