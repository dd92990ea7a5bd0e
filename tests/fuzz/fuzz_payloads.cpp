// The input is read as NCCL's JSON, and as a blob whose schema its last bytes describe.

#include "core/import/nsys/nccl_payload.h"

#include <cstring>

using namespace nsx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    parseNcclJson(bytes);

    uint64_t offset = 0;
    if (size <= sizeof(offset))
        return 0;
    std::memcpy(&offset, data + size - sizeof(offset), sizeof(offset));
    NcclBlobSchemas schemas;
    schemas.addEntry(1, 2, "NCCL communicator ID", 18, 0);
    schemas.addEntry(1, 2, "Message size [bytes]", data[size - sizeof(offset) - 1] % 32, offset);
    schemas.parse(bytes);
    return 0;
}
