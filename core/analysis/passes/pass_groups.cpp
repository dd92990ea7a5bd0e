#include "core/analysis/passes/passes.h"
#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

using PassGroups = std::vector<PassGroup>;

PassGroup joined(const PassGroups& groups, size_t first, size_t last) {
    PassGroup all = {{groups[first].stretch.first, groups[last - 1].stretch.last}};
    for (size_t i = first; i < last; ++i)
        all.depth = std::max(all.depth, groups[i].depth);
    return all;
}

/// The kernels that follow a backward pass before the next forward one reaches a beat; nothing without such a pass.
std::optional<size_t> kernelsAfterBackward(const Backbone& backbone, size_t gap) {
    size_t count = 0;
    for (size_t position = backbone.gapEnd(gap); position-- > backbone.gapStart(gap);) {
        const Hint hint = backbone.sequence()[position].hint;
        if (hint == Hint::Backward)
            return count;
        count += hint == Hint::None ? 1 : 0;
    }
    return std::nullopt;
}

/// For each pass, whether an optimizer follows it. One that is not fused has no telling name, but launches a kernel or
/// more for each parameter.
std::vector<bool> findUpdates(const Backbone& backbone, const PassGroups& passes) {
    std::vector<bool> updates;
    for (const PassGroup& pass : passes)
        updates.push_back(backbone.gapHolds(pass.stretch.last, Hint::Update));
    if (std::find(updates.begin(), updates.end(), true) != updates.end())
        return updates;
    std::vector<std::optional<size_t>> counts;
    std::optional<size_t> fewest;
    for (const PassGroup& pass : passes) {
        const auto count = counts.emplace_back(kernelsAfterBackward(backbone, pass.stretch.last));
        if (count && pass.stretch.last < backbone.size())
            fewest = std::min(*count, fewest.value_or(*count));
    }
    for (size_t i = 0; fewest && i < passes.size(); ++i)
        updates[i] = counts[i].value_or(0) >= *fewest + std::max(*fewest / 2, thresholds::kFewestParameters);
    return updates;
}

PassGroups joinMicroBatches(const Backbone& backbone, const PassGroups& passes) {
    const std::vector<bool> updates = findUpdates(backbone, passes);
    const auto holds = [&](size_t pass, Hint hint) { return backbone.gapHolds(passes[pass].stretch.last, hint); };
    // A period ends in an update, and holds no generation: in reinforcement learning, tokens stay steps of their own.
    std::vector<std::pair<size_t, size_t>> periods;
    std::vector<double> lengths;
    for (size_t first = 0, i = 0; i < passes.size(); ++i) {
        if (updates[i]) {
            periods.emplace_back(first, i + 1);
            lengths.push_back(double(i + 1 - first));
        }
        if (updates[i] || (holds(i, Hint::Sampling) && !holds(i, Hint::Backward)))
            first = i + 1;
    }
    if (periods.empty())
        return passes;
    // The first may be cut off, or follow passes that train nothing.
    const auto usual = size_t(medianOf({lengths.begin() + (lengths.size() > 1 ? 1 : 0), lengths.end()}));

    PassGroups steps;
    size_t next = 0;
    for (const auto& [first, last] : periods) {
        size_t start = last - 1;
        while (start > first && holds(start - 1, Hint::Backward))
            --start;
        if (last - start < usual || last - start >= 2 * usual)
            start = last - std::min(usual, last - first);
        steps.insert(steps.end(), passes.begin() + ptrdiff_t(next), passes.begin() + ptrdiff_t(start));
        if (start > 0 || last >= usual)
            steps.push_back(joined(passes, start, last));
        next = last;
    }
    if (passes.size() - next >= usual)
        steps.insert(steps.end(), passes.begin() + ptrdiff_t(next), passes.end());
    return steps;
}

/// In speculative decoding a few shallow passes and a deep one take turns.
PassGroups joinDrafts(const PassGroups& passes) {
    size_t deepest = 0;
    for (const PassGroup& pass : passes)
        deepest = std::max(deepest, pass.depth);
    std::vector<size_t> deep;
    std::vector<double> drafts;
    for (size_t i = 0; i < passes.size(); ++i) {
        if (2 * passes[i].depth <= deepest)
            continue;
        if (!deep.empty())
            drafts.push_back(double(i - deep.back() - 1));
        deep.push_back(i);
    }
    if (const double usual = medianOf(drafts); drafts.size() < 2 || usual < 1 || usual > thresholds::kMostDrafts)
        return passes;
    const bool isDraftFirst = deep.front() > 0 || deep.back() + 1 == passes.size();
    PassGroups rounds;
    for (size_t i = 0; i < deep.size(); ++i) {
        rounds.push_back(isDraftFirst ? joined(passes, i == 0 ? 0 : deep[i - 1] + 1, deep[i] + 1)
                                      : joined(passes, deep[i], i + 1 < deep.size() ? deep[i + 1] : passes.size()));
    }
    return rounds;
}

/// A first pass may be deeper than the next, by an encoder. But beats that are no layers may be start-up's.
bool isCutOff(const Backbone& backbone, const PassGroup& edge, const PassGroup& neighbour) {
    return backbone.isOfLayers() ? edge.depth < neighbour.depth
                                 : 4 * edge.depth < 3 * neighbour.depth || 2 * edge.depth > 3 * neighbour.depth;
}

} // namespace

std::vector<PassGroup> groupPasses(const Backbone& backbone, const std::vector<Stretch>& passes) {
    PassGroups groups;
    for (const Stretch pass : passes)
        groups.push_back({pass, pass.beats()});
    if (backbone.isOfLayers() && !backbone.sequence().traits().isTraining())
        groups = joinDrafts(groups);
    if (groups.size() > 1 && isCutOff(backbone, groups.front(), groups[1]))
        groups.erase(groups.begin());
    if (groups.size() > 1 && isCutOff(backbone, groups.back(), groups[groups.size() - 2]))
        groups.pop_back();
    return backbone.sequence().traits().isTraining() ? joinMicroBatches(backbone, groups) : groups;
}

} // namespace nsx
