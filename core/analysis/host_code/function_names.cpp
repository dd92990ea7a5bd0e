#include "core/analysis/host_code/function_names.h"

#include "core/analysis/names/short_names.h"

namespace nsx {
namespace {

By<FunctionId, std::vector<bool>> setOf(const Run& run, const std::vector<FunctionId>& functions) {
    By<FunctionId, std::vector<bool>> isMeant(run.trace.stacks.functionCount());
    for (const FunctionId function : functions)
        isMeant[function] = true;
    return isMeant;
}

} // namespace

std::vector<FunctionId> functionsNamed(const Run& run, const QString& text) {
    std::vector<FunctionId> found;
    for (FunctionId id(1); !text.isEmpty() && id < run.hostCode.functions.size(); ++id) {
        const QString& name = run.hostCode.functions[id].name;
        if (!text.startsWith(name))
            continue;
        const QString rest = text.mid(name.size());
        const QString path = '/' + run.trace.names.text(run.trace.stacks[id].file);
        const auto isAt = [&](const QString& place) {
            return rest.startsWith('@') && place.endsWith('/' + rest.mid(1));
        };
        if (rest.isEmpty() || isAt(path) || isAt(path + ':' + QString::number(run.trace.stacks[id].firstLine)))
            found.push_back(id);
    }
    return found;
}

QString uniqueNameOf(const Run& run, FunctionId function) {
    const QString& name = run.hostCode.functions[function].name;
    const QString file = run.trace.names.text(run.trace.stacks[function].file);
    std::string family;
    familyOf(name.toStdString(), family);
    if (!run.traits.families().find(family) && functionsNamed(run, name).size() == 1)
        return name;
    // Native overloads share their file, and stay together.
    constexpr int kMostFolders = 4;
    const int first = run.trace.stacks[function].firstLine;
    const QString line =
        first > 0 && functionsNamed(run, name + '@' + file).size() > 1 ? ':' + QString::number(first) : QString();
    const size_t fewest = functionsNamed(run, name + '@' + file + line).size();
    for (int parts = 1; parts <= kMostFolders; ++parts) {
        if (QString text = name + '@' + file.section('/', -parts) + line; functionsNamed(run, text).size() == fewest)
            return text;
    }
    return name + '@' + file + line;
}

StackSet stacksWithin(const Run& run, const std::vector<FunctionId>& functions) {
    const StackTree& tree = run.trace.stacks;
    const auto isMeant = setOf(run, functions);
    StackSet isWithin(tree.size());
    for (StackId stack(1); stack < tree.size(); ++stack)
        isWithin[stack] =
            isWithin[tree.caller(stack)] || isMeant[tree.function(stack)] || isMeant[run.hostCode.blamed(tree, stack)];
    return isWithin;
}

StackSet stacksOwnedBy(const Run& run, const std::vector<FunctionId>& functions) {
    const StackTree& tree = run.trace.stacks;
    const auto isMeant = setOf(run, functions);
    StackSet isOwned(tree.size());
    for (StackId stack(1); stack < tree.size(); ++stack)
        isOwned[stack] = isMeant[run.hostCode.blamed(tree, run.hostCode.stacks[stack].owner)];
    return isOwned;
}

} // namespace nsx
