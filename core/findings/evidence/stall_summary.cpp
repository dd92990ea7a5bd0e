#include "core/findings/evidence/stall_summary.h"

#include "core/analysis/names/short_names.h"
#include "core/analysis/stats/kernel_stats.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/findings/evidence/function_evidence.h"
#include "core/findings/fixes.h"

namespace nsx {

void blameFamily(const Run& run, Finding& finding, FamilyId family, Part cause) {
    finding.subject = run.traits.families().text(family);
    finding.events.by = family == kNoFamily ? EventFilter::Category : EventFilter::Family;
    finding.events.text = finding.subject;
    finding.events.part = cause;
}

Statement StallSummary::describeCalls(const Inquiry& inquiry) const {
    return {"%1 to %2, with the GPU idle for %3 in each.", inquiry.countAStep(calls, "call"), listed(callNames),
            figure::Time{ratio(loss.total, calls)}};
}

QString StallSummary::where(const Run& run) const {
    return family == kNoFamily ? QString() : " in " + placeName(run, family);
}

StallSummary summarizeStalls(const Inquiry& inquiry, Part cause) {
    const Run& run = inquiry.run();
    StallSummary summary = {inquiry.emptyLoss()};
    Groups<Totals> byFamily;
    Groups<Nanos> byName;
    Groups<Nanos> byRank;
    std::optional<uint64_t> previous;
    inquiry.forEachStall(cause, [&](RankId rank, const Stall& stall, Span piece) {
        inquiry.charge(summary.loss, rank, piece);
        summary.relayed += stall.isRelayed ? inquiry.mean(double(piece.length())) : 0;
        if (!stall.isRelayed) {
            byRank[rank] += piece.length();
            summary.operators.addCall(run.trace, stall.thread, stall.call, piece.length());
            if (stall.call != kNone)
                summary.sites.add(run, stall.thread, run.trace.threads[stall.thread].calls.span(stall.call),
                                  piece.length());
        }
        const bool isNewCall =
            std::exchange(previous, pairKey(stall.thread, stall.call)) != pairKey(stall.thread, stall.call);
        Totals& totals = byFamily[run.traits.family(stall.range)];
        totals.total += piece.length();
        totals.count += isNewCall ? 1 : 0;
        summary.calls += inquiry.mean(isNewCall ? 1 : 0);
        byName[stall.call == kNone ? stall.range : run.trace.threads[stall.thread].calls.name[stall.call]] +=
            piece.length();
    });
    for (const auto* top : byFamily.largest(timeOf, 1)) {
        summary.family = FamilyId(top->key);
        summary.familyCalls = inquiry.mean(double(top->value.count));
        summary.familyTime = inquiry.mean(double(top->value.total));
    }
    for (const auto* top : byRank.largest([](Nanos time) { return time; }, 1)) {
        const double own = summary.loss.total - summary.relayed;
        if (summary.relayed > 0 && own - inquiry.mean(double(top->value)) < own / thresholds::kMentionOneIn)
            summary.onlyRank = RankId(top->key);
    }
    for (const auto* entry : byName.largest()) {
        if (summary.callNames.size() < 3 &&
            inquiry.mean(double(entry->value)) >= summary.loss.total / thresholds::kMentionOneIn)
            summary.callNames << named(toQString(plainCallName(run.trace.names[NameId(entry->key)])));
    }
    return summary;
}

std::optional<StallCase> openStallCase(Inquiry& inquiry, const char* kind, Part cause) {
    if (!inquiry.matters(inquiry.mean(double(inquiry.budget()[cause]))))
        return std::nullopt;
    inquiry.claim({cause});
    Finding finding = inquiry.open(kind, summarizeStalls(inquiry, cause).loss);
    const Inquiry focus = inquiry.focusedOn(finding.cost.kind);
    const StallSummary stalls = summarizeStalls(focus, cause);
    if (cause != Part::Sync)
        inquiry.predictFix(finding, {without(cause)});
    blameFamily(inquiry.run(), finding, cause == Part::Profiler ? kNoFamily : stalls.family, cause);
    finding.rank = stalls.onlyRank;
    return StallCase{std::move(finding), focus, stalls};
}

QString locateCalls(const Run& run, const StallSummary& stalls, Finding& finding) {
    const QString site = describeCallSites(run, stalls.sites, finding);
    if (!finding.function || (stalls.family != kNoFamily && !run.steps.isLabel(stalls.family)))
        return stalls.where(run);
    if (stalls.family == kNoFamily)
        finding.subject = run.hostCode.functions[finding.function->function].name;
    return " in " + site;
}

bool describeOperator(const Trace& trace, const OperatorBlame& operators, const char* what, Finding& finding) {
    const std::optional<OperatorBlame::Top> top = operators.top(trace);
    if (top)
        finding.addEvidence("%1 of it %2 %3.", figure::Share{100 * top->share}, QString(what), figure::Name{top->name});
    return top.has_value();
}

void describeRelayed(const Run& run, double relayed, double all, Finding& finding) {
    if (relayed <= all / thresholds::kMentionOneIn)
        return;
    finding.addEvidence("It strikes %1, and the others wait in their next collective: that waiting is %2 of the loss.",
                        finding.rank ? run.trace.rankName(*finding.rank) : "different ranks at different times",
                        figure::shareOf(relayed, all));
    finding.causes.push_back(Part::CommWait);
}

} // namespace nsx
