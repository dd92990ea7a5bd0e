#include "core/findings/scenario_choices.h"

#include "core/analysis/host_code/function_names.h"
#include "core/analysis/host_code/function_stats.h"
#include "core/analysis/job_shape.h"
#include "core/analysis/replay/replay.h"

namespace nsx {
namespace {

void addTargets(const Analysis& analysis, ScenarioChoices& choices) {
    constexpr size_t kMostRanges = 30;
    constexpr size_t kMostFunctions = 10;
    const Run& run = *analysis.run;
    Groups<Nanos> byCategory;
    Groups<Nanos> byFamily;
    for (const Graph& graph : analysis.replay->graphs) {
        for (const Node& node : graph.nodes) {
            if (const FamilyId family = graph.scopes[node.scope].family; node.kind == Node::Operation)
                byCategory[uint64_t(node.part)] += node.recorded.length();
            else if (node.isOnHost() && family != kNoFamily && !run.steps.isLabel(family))
                byFamily[family] += node.recorded.length();
        }
    }
    for (const auto* entry : byCategory.largest())
        choices.targets.push_back(
            {categoryKey(Part(entry->key)), Message::tr("Category: %1").with(categoryKey(Part(entry->key)))});
    for (const RoleStats& stats : analysis.model ? analysis.model->roles : std::vector<RoleStats>()) {
        if (ScaleTarget::parse(roleKey(stats.role)).value_or(ScaleTarget()).kind == ScaleTarget::OfRole)
            choices.targets.push_back({roleKey(stats.role), Message::tr("Role: %1").with(roleKey(stats.role))});
    }
    choices.targets.push_back({partKey(Part::Launch), Message::tr("Host: launching")});
    choices.targets.push_back({"unlabelled", Message::tr("Host: work in no range")});
    for (const auto* entry : byFamily.largest([](Nanos time) { return time; }, kMostRanges)) {
        const QString family = run.traits.families().text(FamilyId(entry->key));
        choices.targets.push_back({"host:" + family, Message::tr("Host: %1").with(printable(elided(family, 60)))});
    }
    size_t functions = 0;
    for (const FunctionStats& stats : functionStats(analysis, {})) {
        if (stats.ownIdle <= 0 || ++functions > kMostFunctions)
            break;
        const QString name = uniqueNameOf(run, stats.function);
        choices.targets.push_back({"host:" + name, Message::tr("Function: %1").with(printable(elided(name, 60)))});
    }
}

} // namespace

std::vector<ScenarioChoices::Fix> fixesFor(const Explanation& explanation) {
    using Fix = ScenarioChoices::Fix;
    const std::array<Fix, 4> common = {
        {{Message::tr("Replay the launches as CUDA graphs"), {{Edit::Graphs}}},
         {Message::tr("Launch each step before fetching the last one's result"), {{Edit::Overlap}}},
         {Message::tr("Pin the host's memory"), {{Edit::Pinned}}},
         {Message::tr("Run without the profiler"), {{Edit::Untraced}}}}};
    std::vector<Fix> fixes;
    const auto offer = [&](const Fix& fix) {
        const auto isSame = [&](const Fix& other) { return other.edits == fix.edits; };
        // A common fix says what is done, which a finding's title does not.
        const auto known = std::find_if(common.begin(), common.end(), isSame);
        if (!fix.edits.empty() && explanation.analysis.replay->isSound() &&
            std::none_of(fixes.begin(), fixes.end(), isSame))
            fixes.push_back(known == common.end() ? fix : *known);
    };
    for (const PlannedFix& fix : explanation.plan)
        offer({Message::tr("Mend: %1").with(fix.title), fix.edits});
    for (const Finding& finding : explanation.findings)
        offer({Message::tr("Mend: %1").with(finding.title), finding.recoverable ? finding.fix.edits : Edits()});
    std::for_each(common.begin(), common.end(), offer);
    return fixes;
}

ScenarioChoices scenarioChoices(const Explanation& explanation) {
    ScenarioChoices choices;
    if (!explanation.analysis.replay->isSound())
        return choices;
    choices.fixes = fixesFor(explanation);
    addTargets(explanation.analysis, choices);
    choices.ranks = tensorParallelSize(explanation.analysis);
    choices.links = PeerLink::usualOnes();
    return choices;
}

bool Scenario::has(const Edits& fix) const {
    return std::all_of(fix.begin(), fix.end(),
                       [this](const Edit& edit) { return std::find(edits.begin(), edits.end(), edit) != edits.end(); });
}

void Scenario::set(const Edits& fix, bool isIncluded) {
    for (const Edit& edit : fix)
        std::erase(edits, edit);
    if (isIncluded)
        edits.insert(edits.end(), fix.begin(), fix.end());
}

std::optional<double> Scenario::value(Edit::Kind kind, const QString& target) const {
    std::optional<double> found;
    for (const Edit& edit : edits) {
        if (edit.kind == kind && edit.target == target && edit.value)
            found = *edit.value * (kind == Edit::Scale ? found.value_or(1) : 1);
    }
    return found;
}

void Scenario::setValue(Edit::Kind kind, const QString& target, std::optional<double> value) {
    std::erase_if(edits, [&](const Edit& edit) { return edit.kind == kind && edit.target == target; });
    if (value)
        edits.push_back({kind, target, value});
}

} // namespace nsx
