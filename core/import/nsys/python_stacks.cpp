#include "core/import/nsys/python_stacks.h"

#include "core/import/source_paths.h"

#include <simdjson.h>

namespace nsx {
namespace {

/// nsys writes `<module>` as `&lt;module&gt;`.
std::string unescaped(std::string_view text) {
    return toQString(text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").toStdString();
}

int64_t numberAt(simdjson::dom::element frame, std::string_view key) {
    int64_t number = 0;
    return frame[key].get(number) == simdjson::SUCCESS ? number : kNull;
}

StackSample::State stateOf(simdjson::dom::element sample) {
    std::string_view state;
    if (sample["Thread state"].get(state) != simdjson::SUCCESS || state == "Running")
        return StackSample::Running;
    return state == "Uninterruptible" ? StackSample::KeepsGil : StackSample::Asleep;
}

} // namespace

struct PythonStacks::Parser : simdjson::dom::parser {};

PythonStacks::PythonStacks(const ReadContext& context, NamePool& names, StackTree& stacks)
    : m_context(context), m_names(names), m_stacks(stacks), m_parser(std::make_unique<Parser>()) {}

PythonStacks::~PythonStacks() = default;

FunctionId PythonStacks::functionOf(int64_t nameId, int64_t fileId) {
    const NameId name = m_context.nameOf(nameId);
    const NameId file = m_context.nameOf(fileId);
    FunctionId& function = m_functions[pairKey(name, file)];
    if (function == 0)
        function = m_stacks.addFunction(
            {m_names.intern(unescaped(m_names[name])), m_names.intern(withoutHome(unescaped(m_names[file])))});
    return function;
}

std::optional<StackSample> PythonStacks::read(std::string_view json, Nanos time) {
    simdjson::dom::object payload;
    simdjson::dom::array frames;
    if (!json.starts_with('{') || m_parser->parse(json.data(), json.size()).get(payload) != simdjson::SUCCESS ||
        payload.size() != 1 || !payload.begin().key().starts_with("Python") ||
        payload.begin().value()["Frames"].get(frames) != simdjson::SUCCESS)
        return std::nullopt;
    limits::requireAtMost(m_context.file.path(), frames.size(), limits::kNesting, Message::tr("frames in one stack"));
    m_frames.clear();
    for (const simdjson::dom::element frame : frames)
        m_frames.push_back(m_stacks.addFrame(functionOf(numberAt(frame, "Function"), numberAt(frame, "File")),
                                             numberAt(frame, "Line")));
    StackSample sample = {time, kEmptyStack, stateOf(payload.begin().value())};
    for (auto frame = m_frames.rbegin(); frame != m_frames.rend(); ++frame)
        sample.stack = m_stacks.addCall(sample.stack, *frame);
    return sample;
}

} // namespace nsx
