#include "core/trace/stacks.h"

#include "core/base/search.h"

namespace nsx {

StackTree::StackTree() : m_functions(1) {
    m_frames.append({});
    m_stacks.append({});
}

FunctionId StackTree::addFunction(const Function& function) {
    FunctionId& id = m_functionIds[{function.name, function.file, function.language, function.firstLine}];
    if (id == 0) {
        id = FunctionId(m_functions.size());
        m_functions.push_back(function);
    }
    return id;
}

FrameId StackTree::addFrame(FunctionId function, int64_t line) {
    const int known = line > 0 && line <= INT_MAX ? int(line) : 0;
    FrameId& id = m_frameIds[pairKey(function, uint32_t(known))];
    if (id == 0) {
        id = FrameId(m_frames.size());
        m_frames.append({function, known});
    }
    return id;
}

StackId StackTree::addCall(StackId caller, FrameId frame) {
    StackId& id = m_stackIds[pairKey(caller, frame)];
    if (id == kEmptyStack) {
        id = StackId(m_stacks.size());
        m_stacks.append({caller, frame});
    }
    return id;
}

void StackTree::finish() {
    m_functionIds = {};
    m_frameIds = {};
    m_stackIds = {};
}

std::span<const StackSample> StackSamples::in(Span span) const {
    const size_t first = countBefore(*this, [&](const StackSample& sample) { return sample.time < span.start; });
    return {begin() + first,
            begin() + gallop(*this, first, [&](const StackSample& sample) { return sample.time < span.end; })};
}

} // namespace nsx
