#include "core/analysis/names/short_names.h"
#include "core/analysis/recording/graph_captures.h"
#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

bool buildsGraph(CallKind kind) {
    return kind == CallKind::Instantiate || kind == CallKind::UpdateGraph;
}

bool hasAnyBuild(const Run& run) {
    for (NameId name; name < run.trace.names.size(); ++name) {
        if (buildsGraph(run.traits.callKind(name)))
            return true;
    }
    return false;
}

/// Calls `visit(name, span)` for the calls that instantiate or update a graph.
template <typename Visit>
void forEachBuild(const Inquiry& inquiry, RankId rank, const Visit& visit) {
    const Run& run = inquiry.run();
    for (const ThreadId thread : run.trace.processes[run.trace.devices[rank].process].threads) {
        const Calls& calls = run.trace.threads[thread].calls;
        calls.forEachIn({inquiry.analysis().bounds}, [&](EventId call) {
            if (buildsGraph(run.traits.callKind(calls.name[call])))
                visit(calls.name[call], calls.span(call));
        });
    }
}

} // namespace

void findGraphRebuild(Inquiry& inquiry, Findings& findings) {
    const Run& run = inquiry.run();
    if (inquiry.stepsARank() == 0 || !hasAnyBuild(run))
        return;
    Loss loss = inquiry.emptyLoss();
    std::vector<Spans> lost(run.trace.rankCount);
    Groups<Nanos> idleByCall;
    Nanos idleInCaptures = 0;
    for (const RankId rank : inquiry.ranks()) {
        const auto idleIn = [&](const Spans& spans) {
            return run.ledger(rank).spansOf(intersection(spans, inquiry.spans(rank)), isIdle);
        };
        std::vector<Span> building =
            graphCaptures(run.trace, run.traits, run.trace.processes[run.trace.devices[rank].process]);
        idleInCaptures += totalLength(idleIn(building));
        forEachBuild(inquiry, rank, [&](NameId name, Span span) {
            building.push_back(span);
            idleByCall[name] += totalLength(idleIn({span}));
        });
        lost[rank] = idleIn(unionOf(std::move(building)));
        for (const Span span : lost[rank])
            inquiry.charge(loss, rank, span);
    }
    const auto steps = std::count_if(loss.byStep.begin(), loss.byStep.end(), [](double time) { return time > 0; });
    if (!inquiry.matters(loss.total) || size_t(steps) < thresholds::kFewestHabitSteps || idleByCall.empty())
        return;

    const auto* top = idleByCall.largest().front();
    const QString call = toQString(plainCallName(run.trace.names[NameId(top->key)]));
    Finding finding = inquiry.open("graph_rebuild", loss);
    finding.subject = call;
    finding.events.by = EventFilter::CallName;
    finding.events.text = call;
    finding.causes = {Part::Host, Part::Launch, Part::Load};
    finding.title = "The CUDA graph is rebuilt again and again";
    finding.headline = {"Rebuilding the CUDA graph, with %1, keeps the GPU idle for %2.", figure::Name{call},
                        finding.cost.phrase()};
    inquiry.predictFix(finding, {{Edit::NoRebuild}});
    finding.outlook = {"Replaying one graph unchanged would take %1.", finding.improvement()};
    finding.addEvidence("It happens in %1 of %2. %3 of the time is in %4, and %5 in capturing the graph anew.",
                        figure::Count{steps}, figure::Count{int64_t(loss.byStep.size()), "step"},
                        figure::shareOf(inquiry.mean(double(top->value)), loss.total), figure::Name{call},
                        figure::shareOf(inquiry.mean(double(idleInCaptures)), loss.total));
    finding.advice
        << "Keep shapes and addresses fixed, so that one graph serves many steps: pad to a few sizes, keep a "
           "graph for each, and pass what changes in a device buffer.";
    inquiry.adviseForEngine(finding, "graph_rebuild");
    findings.push_back(std::move(finding));
    inquiry.claim(lost);
}

} // namespace nsx
