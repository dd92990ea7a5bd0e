#pragma once

#include "core/base/containers/groups.h"
#include "core/trace/events.h"

#include <array>
#include <map>
#include <span>

namespace nsx {

/// Into a StackTree's functions.
using FunctionId = Id<struct FunctionTag>;
/// Into a StackTree's frames.
using FrameId = Id<struct FrameTag>;
/// Into a StackTree. A stack's callers have lower ids than it has.
using StackId = Id<struct StackTag>;
constexpr StackId kEmptyStack;

enum class CodeLanguage : uint8_t { Python, Native };
inline constexpr std::array kCodeLanguages = {CodeLanguage::Python, CodeLanguage::Native};

struct Function {
    NameId name;
    NameId file; ///< A source file or a library, without its home folder. Empty for one of Python's built-ins.
    CodeLanguage language = CodeLanguage::Python;
    /// Tells the methods of one name in one file apart. Only frames give it; 0 otherwise.
    int firstLine = 0;
};

/// Every distinct call stack of a trace once, as a tree in which a stack is its innermost frame and the stack that
/// called it. Adding a stack is O(1).
class StackTree {
public:
    StackTree();

    FunctionId addFunction(const Function& function);
    /// `line` is 0 where unknown.
    FrameId addFrame(FunctionId function, int64_t line);
    StackId addCall(StackId caller, FrameId frame);
    /// Frees what only adding needs.
    void finish();

    /// With the empty stack, whose function has no name.
    Index size() const { return Index(m_stacks.size()); }
    Index functionCount() const { return Index(m_functions.size()); }
    bool empty() const { return size() == 1; }
    const Function& operator[](FunctionId function) const { return m_functions[function]; }
    StackId caller(StackId stack) const { return m_stacks[stack].caller; }
    FunctionId function(StackId stack) const { return m_frames[m_stacks[stack].frame].function; }
    int line(StackId stack) const { return m_frames[m_stacks[stack].frame].line; }

private:
    struct Frame {
        FunctionId function;
        int line = 0;
    };
    struct Stack {
        StackId caller;
        FrameId frame;
    };

    By<FunctionId, std::vector<Function>> m_functions;
    By<FrameId, Column<Frame>> m_frames;
    By<StackId, Column<Stack>> m_stacks;
    std::map<std::tuple<NameId, NameId, CodeLanguage, int>, FunctionId> m_functionIds;
    Groups<FrameId> m_frameIds;
    /// Most stacks have one callee, which is then found without a hash.
    By<StackId, std::vector<StackId>> m_firstCallees;
    Groups<StackId> m_laterCallees;
};

/// One thread's stack at an instant.
struct StackSample {
    enum State : uint8_t {
        Running, ///< As far as is known: Python's sampler says so of a thread in `time.sleep` too.
        Asleep,
        KeepsGil, ///< It did not hand the GIL to the sampler, which therefore took its stack later.
    };

    Nanos time = 0;
    StackId stack;
    State state = Running;
};

/// Sorted by time, once the trace is built.
struct StackSamples : Column<StackSample> {
    std::span<const StackSample> in(Span span) const;
};

} // namespace nsx
