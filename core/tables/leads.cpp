#include "core/tables/leads.h"

#include "core/tables/catalog.h"

#include <algorithm>

namespace nsx {
namespace {

/// The table that breaks a part of the budget down. Null for compute.
const char* tableOfCause(Part cause) {
    switch (cause) {
    case Part::CommWait: return "rank_skew";
    case Part::CommTransfer: return "collectives";
    case Part::Copy:
    case Part::CopyCall: return "copies";
    case Part::Launch:
    case Part::Queued:
    case Part::Alloc:
    case Part::Load: return "cuda_api_sum";
    default: return isIdle(cause) ? "stalls" : nullptr;
    }
}

EventFilter rowsOf(const Finding& finding, std::string_view table) {
    if (table == "rank_skew")
        return {.rank = finding.rank};
    if (table == "steps")
        return {.span = finding.events.span};
    return finding.events;
}

bool standsFor(const EventFilter& row, const EventFilter& culprit) {
    if (culprit.by == EventFilter::Nothing)
        return culprit.rank ? row.rank == culprit.rank
                            : culprit.span && row.span && row.span->contains(culprit.span->middle());
    return culprit.by != EventFilter::Time && row.by == culprit.by && row.text == culprit.text &&
           row.role == culprit.role && (row.by != EventFilter::Category || row.part == culprit.part);
}

} // namespace

std::optional<size_t> Lead::rowIn(const Table& table) const {
    const auto found = std::find_if(table.rows.begin(), table.rows.end(), [&](const TableRow& row) {
        return operation.isEmpty() ? standsFor(row.events, culprit)
                                   : row.cells[table.columnOf("op")].text() == operation;
    });
    return found == table.rows.end() ? std::nullopt : std::optional(size_t(found - table.rows.begin()));
}

bool isAboutWholeSteps(const Finding& finding) {
    const std::string_view kind = finding.kind;
    return kind == "slow_steps" || kind == "slowdown" || kind == "prefill_interference" || kind == "graph_miss" ||
           kind == "pipeline_bubble";
}

Lead leadOf(const Finding& finding, const Analysis& analysis) {
    // It also claims the waiting for which no rank is to blame, and the table by rank would suggest one.
    if (std::string_view(finding.kind) == "comm_bound")
        return {.view = "collectives", .operation = finding.subject};

    const bool blamesRank =
        finding.rank && std::count(finding.causes.begin(), finding.causes.end(), Part::CommWait) > 0;
    if (finding.function && !blamesRank && hasStacks(analysis))
        return {view_key::kFlameGraph, EventFilter::inFunction(*analysis.run, finding.function->function)};

    std::vector<const char*> tables;
    if (blamesRank)
        tables.push_back("rank_skew");
    if (isAboutWholeSteps(finding))
        tables.push_back("steps");
    if (finding.events.by == EventFilter::CallName)
        tables.push_back("cuda_api_sum");
    if (finding.events.by == EventFilter::Family && std::all_of(finding.causes.begin(), finding.causes.end(), isIdle))
        tables.push_back("stalls");
    for (const Part cause : finding.causes)
        tables.push_back(tableOfCause(cause));
    if (finding.events.by != EventFilter::Name)
        tables.push_back("model_roles");
    for (const char* table : tables) {
        if (table && tableSpec(table).window.canBeFilled(analysis))
            return {table, rowsOf(finding, table)};
    }
    return {"hotspots_by_kernel", finding.events};
}

Lead leadOf(const Comparison::Reason& reason) {
    const EventFilter& events = reason.finding.events;
    if (events.by == EventFilter::Family)
        return {view_key::kIdlePairs, events};
    if (events.by == EventFilter::OfRole)
        return {view_key::kRolePairs, events};
    return {view_key::kBridge, events};
}

} // namespace nsx
