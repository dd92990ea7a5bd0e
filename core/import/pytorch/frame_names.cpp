#include "core/import/pytorch/frame_names.h"

#include "core/import/source_paths.h"

#include <charconv>

namespace nsx {
namespace {

/// "sleep", or "Tensor.item". pybind11 makes a method of each function, of a type whose name means nothing.
std::string builtInName(std::string_view text) {
    constexpr std::string_view kFunction = "<built-in function ";
    constexpr std::string_view kMethod = "<built-in method ";
    if (text.starts_with(kFunction) && text.ends_with('>'))
        return std::string(text.substr(kFunction.size(), text.size() - kFunction.size() - 1));
    const size_t of = text.find(" of ", kMethod.size());
    if (!text.starts_with(kMethod) || of == text.npos)
        return std::string(text);
    const std::string method(text.substr(kMethod.size(), of - kMethod.size()));
    const std::string type(text.substr(of + 4, text.find(' ', of + 4) - of - 4));
    return type == "type" || type == "PyCapsule" || type.starts_with("pybind11") ? method : type + '.' + method;
}

} // namespace

NamedFrame readFrameName(const std::string& text, NamePool& names, StackTree& stacks) {
    const size_t close = text.rfind("): ");
    const size_t open = close == text.npos ? close : text.rfind('(', close);
    if (open == text.npos) {
        const size_t address = text.find(" object at 0x");
        return {names.intern(address == text.npos ? text : text.substr(0, address) + '>'),
                stacks.addFrame(stacks.addFunction({names.intern(builtInName(text))}), 0)};
    }
    int line = 0;
    std::from_chars(text.data() + open + 1, text.data() + close, line);
    const std::string file = withoutHome(std::string_view(text).substr(0, open));
    const FunctionId function = stacks.addFunction(
        {names.intern(text.substr(close + 3)), names.intern(file), CodeLanguage::Python, std::max(0, line)});
    return {names.intern(file + text.substr(open)), stacks.addFrame(function, line)};
}

} // namespace nsx
