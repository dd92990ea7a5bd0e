#include "core/trace/stacks.h"

#include "core/base/containers/search.h"

namespace nsx {

StackTree::StackTree() : m_functions(1), m_firstCallees(1) {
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
    const StackId first = m_firstCallees[caller];
    if (first != kEmptyStack && m_stacks[first].frame == frame)
        return first;
    StackId& id = first == kEmptyStack ? m_firstCallees[caller] : m_laterCallees[pairKey(caller, frame)];
    if (id != kEmptyStack)
        return id;
    id = StackId(m_stacks.size());
    m_stacks.append({caller, frame});
    m_firstCallees.emplace_back();
    return StackId(m_stacks.size() - 1);
}

void StackTree::finish() {
    m_functionIds = {};
    m_frameIds = {};
    m_firstCallees = {};
    m_laterCallees = {};
}

std::span<const StackSample> StackSamples::in(Span span) const {
    const size_t first = countBefore(*this, [&](const StackSample& sample) { return sample.time < span.start; });
    return {begin() + first,
            begin() + gallop(*this, first, [&](const StackSample& sample) { return sample.time < span.end; })};
}

} // namespace nsx
