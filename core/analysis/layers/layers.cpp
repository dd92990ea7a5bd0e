#include "core/analysis/layers/layers.h"

#include "core/analysis/layers/step_layout.h"
#include "core/analysis/run.h"
#include "core/base/containers/search.h"

#include <cstring>
#include <unordered_map>

namespace nsx {
namespace {

std::vector<RankLayers::Use> listUses(const Run& run, RankId rank) {
    const Operations& ops = run.trace.devices[rank].ops;
    std::vector<RankLayers::Use> uses;
    for (size_t step = 0; step < run.steps.list.size(); ++step) {
        for (const Step::Share& share : run.steps.list[step].shares) {
            if (share.rank == rank)
                uses.push_back({step, ops.firstFrom(share.span.start), ops.firstFrom(share.span.end)});
        }
    }
    std::erase_if(uses, [](const RankLayers::Use& use) { return use.first >= use.last; });
    std::stable_sort(uses.begin(), uses.end(), [](auto& a, auto& b) { return a.first < b.first; });
    return uses;
}

} // namespace

bool RankLayers::hasRoles() const {
    return std::any_of(layouts.begin(), layouts.end(), std::mem_fn(&Layout::hasRoles));
}

const RankLayers::Use* RankLayers::useAt(EventId op) const {
    const size_t at = countBefore(uses, [op](const Use& use) { return use.last <= op; });
    return at < uses.size() && uses[at].first <= op ? &uses[at] : nullptr;
}

const Layout::Layer* RankLayers::layerAt(EventId op) const {
    const Use* use = useAt(op);
    if (!use)
        return nullptr;
    const std::vector<Layout::Layer>& layers = layouts[use->layout].layers;
    const Index place = op - use->first;
    const size_t at = countBefore(layers, [place](const Layout::Layer& layer) { return layer.last <= place; });
    return at < layers.size() && layers[at].first <= place ? &layers[at] : nullptr;
}

Span spanOfLayer(const Operations& ops, const RankLayers::Use& use, const Layout::Layer& layer) {
    const Nanos start = ops.workStart(EventId(use.first + layer.first));
    return {start, std::max(start, ops.end[EventId(use.first + layer.last - 1)])};
}

RankLayers findLayers(const Run& run, RankId rank) {
    const Operations& ops = run.trace.devices[rank].ops;
    RankLayers found = {.uses = listUses(run, rank)};
    found.roles.resize(ops.size());
    EventId done;
    const auto fillByCategory = [&](EventId until) {
        for (; done < until; ++done)
            found.roles[done] = roleOfCategory(run.traits.category(ops.name[done]));
    };

    KernelSigns signs(run.trace);
    std::unordered_map<std::string_view, const RankLayers::Use*> firstUses;
    for (RankLayers::Use& use : found.uses) {
        fillByCategory(use.first);
        const Index count = use.last - use.first;
        const std::string_view names(static_cast<const char*>(ops.name.address(use.first)),
                                     static_cast<const char*>(ops.name.address(use.last)));
        if (const auto [known, isNew] = firstUses.try_emplace(names, &use); isNew) {
            fillByCategory(use.last);
            use.layout = Index(found.layouts.size());
            found.layouts.push_back(layOutStep(run, rank, use, signs, {&found.roles[use.first], count}));
        } else {
            use.layout = known->second->layout;
            std::memmove(&found.roles[use.first], &found.roles[known->second->first], count * sizeof(Role));
            done = std::max(done, use.last);
        }
    }
    fillByCategory(EventId(ops.size()));
    return found;
}

} // namespace nsx
