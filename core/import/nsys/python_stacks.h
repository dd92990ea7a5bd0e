#pragma once

#include "core/import/nsys/read_context.h"

namespace nsx {

/// Reads the stacks of Python that nsys attaches to NVTX marks as JSON.
class PythonStacks {
public:
    PythonStacks(const ReadContext& context, NamePool& names, StackTree& stacks);
    ~PythonStacks();

    /// Nothing where `json` is another payload, or is damaged.
    std::optional<StackSample> read(std::string_view json, Nanos time);

private:
    struct Parser;
    FunctionId functionOf(int64_t nameId, int64_t fileId);

    const ReadContext& m_context;
    NamePool& m_names;
    StackTree& m_stacks;
    std::unique_ptr<Parser> m_parser;
    Groups<FunctionId> m_functions; ///< By the names that the export gives.
    std::vector<FrameId> m_frames;
};

} // namespace nsx
