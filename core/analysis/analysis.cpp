#include "core/analysis/analysis.h"

namespace nsx {
namespace {

Span chosenSpan(const Run& run, const WindowChoice& choice) {
    const Trace& trace = run.trace;
    const Span wanted = {choice.start ? *choice.start - trace.origin : trace.gpuExtent.start,
                         choice.end ? *choice.end - trace.origin : trace.gpuExtent.end};
    const Span span = wanted.clippedTo(trace.extent);
    if (span.empty()) {
        throw Error(run.paths.value(0), fill("The window %1 holds none of the capture.", choice.toString()),
                    fill("Choose a span inside %1.", choiceOf(trace, trace.gpuExtent).toString()));
    }
    return span;
}

} // namespace

WindowChoice choiceOf(const Trace& trace, Span span) {
    return {WindowChoice::Range, span.start + trace.origin, span.end + trace.origin};
}

Analysis analyse(const RunPtr& run, const WindowChoice& choice) {
    Analysis analysis = {run, choice};
    const Trace& trace = run->trace;
    analysis.bounds = choice.mode == WindowChoice::Range ? chosenSpan(*run, choice) : trace.gpuExtent;
    analysis.spans.assign(trace.rankCount, {analysis.bounds});

    for (Index rank = 0; rank < trace.rankCount; ++rank)
        analysis.budgets.push_back(run->ledger(rank).budget(analysis.spans[rank]));
    for (const Index rank : run->workers)
        analysis.total += analysis.budgets[rank];
    return analysis;
}

} // namespace nsx
