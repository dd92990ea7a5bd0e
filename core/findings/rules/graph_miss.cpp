#include "core/findings/rules/rules.h"

namespace nsx {
namespace {

/// Whether most of the step's kernel time ran inside graphs, on one of its ranks.
bool isGraphed(const Trace& trace, const Step& step) {
    const Operations& ops = trace.devices[step.shares.front().rank].ops;
    Nanos balance = 0;
    ops.forEachIn({step.shares.front().span}, [&](EventId op) {
        if (!ops.isTransfer(op))
            balance += ops.kind[op] == OpKind::Kernel ? -ops.workTime(op) : ops.workTime(op);
    });
    return balance > 0;
}

struct Batches {
    std::vector<size_t> places;
    std::optional<int64_t> smallest;
    std::optional<int64_t> largest;

    void add(size_t place, const Step& step) {
        places.push_back(place);
        if (step.requests) {
            smallest = std::min(*step.requests, smallest.value_or(*step.requests));
            largest = std::max(*step.requests, largest.value_or(0));
        }
    }
    template <typename Measure>
    double median(const Measure& measure) const {
        std::vector<double> values(places.size());
        std::transform(places.begin(), places.end(), values.begin(), measure);
        return medianOf(std::move(values));
    }
    /// A batch stays too large for a while. A prefill comes alone.
    bool comeInRuns() const {
        size_t followers = 0;
        for (size_t i = 1; i < places.size(); ++i)
            followers += places[i] == places[i - 1] + 1 ? 1 : 0;
        return 2 * followers >= places.size();
    }
};

} // namespace

void findGraphMiss(Inquiry& inquiry, Findings& findings) {
    const Trace& trace = inquiry.run().trace;
    if (inquiry.stepsARank() == 0 || trace.devices[inquiry.ranks().front()].replays.empty() ||
        !inquiry.matters(inquiry.mean(double(inquiry.budget().idle()))))
        return;
    const bool hasDecode = inquiry.analysis().classOf(StepClass::Decode) != nullptr;
    Batches graphed;
    Batches eager;
    for (size_t place = 0; place < inquiry.analysis().steps.size(); ++place) {
        const Step& step = inquiry.stepAt(place);
        if (hasDecode ? step.kind == StepClass::Decode : step.kind >= StepClass::Common)
            (isGraphed(trace, step) ? graphed : eager).add(place, step);
    }
    if (std::min(graphed.places.size(), eager.places.size()) < thresholds::kFewestHabitSteps ||
        (!hasDecode && !eager.comeInRuns()))
        return;
    const auto hostOf = [&](size_t place) { return inquiry.inStep(place, Part::Host); };
    std::vector<Part> parts = {Part::Launch, Part::Queued};
    if (eager.median(hostOf) > thresholds::kEagerHostFactor * graphed.median(hostOf))
        parts.push_back(Part::Host);
    Loss loss = inquiry.emptyLoss();
    for (const size_t place : eager.places) {
        for (const Part part : parts)
            loss.byStep[place] += inquiry.inStep(place, part);
        loss.total += loss.byStep[place] * inquiry.analysis().perWorker(double(inquiry.stepAt(place).shares.size()));
    }
    if (!inquiry.matters(loss.total))
        return;

    const auto medianStep = [&](const Batches& batches) {
        return figure::Time{batches.median([&](size_t place) { return inquiry.stepAt(place).duration(); })};
    };
    Finding finding = inquiry.open("graph_miss", loss);
    finding.causes = parts;
    finding.title = "Some steps have no CUDA graph";
    finding.headline = {
        "%1 of %2 run without their CUDA graph, and wait for launches: that is %3.",
        figure::Count{int64_t(eager.places.size())},
        figure::Count{int64_t(eager.places.size() + graphed.places.size()), hasDecode ? "decode step" : "step"},
        finding.cost.phrase()};
    inquiry.predictFix(finding, {{Edit::Graphs}});
    finding.outlook = {"Graphs for them too would take %1.", finding.improvement()};
    finding.addEvidence("An eager step takes %1, and one with a graph %2.", medianStep(eager), medianStep(graphed));
    if (graphed.largest && eager.smallest && eager.largest && *eager.smallest > *graphed.largest) {
        finding.addEvidence("The largest batch that has a graph is %1. The eager steps have up to %2.",
                            figure::Count{*graphed.largest, "request"}, figure::Count{*eager.largest});
        finding.advice << fill("Capture graphs for batches of up to %1, or admit at most %2 requests at once.",
                               formatCount(*eager.largest), formatCount(*graphed.largest));
        inquiry.adviseForEngine(finding, "graph_sizes");
    } else if (graphed.largest) {
        finding.addEvidence("Batches of up to %1 have a graph, so the size alone is not the reason.",
                            figure::Count{*graphed.largest, "request"});
        finding.advice
            << "Look for what those batches need that the graphs lack, such as an adapter or a longer context.";
    } else {
        finding.advice
            << "Their batch is probably larger than the largest graph's. Labels that count requests would tell.";
        inquiry.adviseForEngine(finding, "graph_sizes");
    }
    findings.push_back(std::move(finding));
    inquiry.claim(eager.places, parts);
}

} // namespace nsx
