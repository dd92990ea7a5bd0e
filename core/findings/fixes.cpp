#include "core/findings/fixes.h"

#include "core/analysis/host_code/function_names.h"
#include "core/analysis/replay/replay.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

struct RangeContents {
    bool hasCalls = false;
    double kernelShare = 0;
};

RangeContents contentsOf(const Analysis& analysis, FamilyId family) {
    RangeContents contents;
    double inside = 0;
    double all = 0;
    for (const Graph& graph : analysis.replay->graphs) {
        const std::vector<bool> isWithin = graph.scopesWithin(family);
        for (const Node& node : graph.nodes) {
            const double work = node.kind == Node::Operation ? double(node.recorded.length()) : 0;
            all += work;
            if (isWithin[node.scope]) {
                inside += work;
                contents.hasCalls |= node.kind == Node::Call || node.kind == Node::Wait;
            }
        }
    }
    contents.kernelShare = all > 0 ? inside / all : 0;
    return contents;
}

} // namespace

Edit withoutHostWork(const Analysis& analysis, FamilyId family) {
    const QString range = analysis.run->traits.families().text(family);
    if (family == kNoFamily)
        return Edit::scale("unlabelled", 0);
    return contentsOf(analysis, family).hasCalls ? Edit::scale("work:" + range, 0) : Edit{Edit::Remove, range};
}

Edit withoutFunction(const Run& run, const Culprit& culprit) {
    const QString name = uniqueNameOf(run, culprit.function);
    // Most of a compiler's time counts as loading code, which has a finding of its own.
    if (culprit.isOwnCode || run.hostCode.functions[culprit.function].activity == Activity::Compiling)
        return Edit::scale("work:" + name, 0);
    const bool wouldLoseKernels = culprit.charge.exact > 0 && run.hostCode.functions[culprit.function].usesGpu;
    return wouldLoseKernels ? Edit::scale("host:" + name, 0) : Edit{Edit::Remove, name};
}

std::vector<FamilyId> workAwaitedIn(const Analysis& analysis, FamilyId family, double lost) {
    std::vector<FamilyId> awaited;
    for (const CriticalPath::Entry& entry : analysis.replay->path.entries) {
        if (entry.awaitedIn && *entry.awaitedIn == family && entry.family != family &&
            thresholds::kMentionOneIn * entry.time > lost)
            awaited.push_back(entry.family);
    }
    return awaited;
}

Edit withoutSyncs(const Analysis& analysis, FamilyId family) {
    if (family == kNoFamily || analysis.run->steps.isLabel(family))
        return {Edit::NoSync};
    const bool isRemovable = contentsOf(analysis, family).kernelShare < thresholds::kRemovableShare;
    return isRemovable ? Edit{Edit::Remove, analysis.run->traits.families().text(family)} : Edit{Edit::NoSync};
}

Edit without(Part part) {
    switch (part) {
    case Part::Launch:
    case Part::Queued: return {Edit::Graphs};
    case Part::Sync: return {Edit::NoSync};
    case Part::CopyCall: return {Edit::Pinned};
    case Part::CommWait:
    case Part::Unknown: return {Edit::Punctual};
    default: return Edit::scale(categoryKey(part), 0);
    }
}

} // namespace nsx
