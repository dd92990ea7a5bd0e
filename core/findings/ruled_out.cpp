#include "core/findings/ruled_out.h"

namespace nsx {
namespace {

struct Suspect {
    const char* name;
    std::vector<Part> parts;

    double shareOf(const Budget& budget) const {
        Nanos time = 0;
        for (const Part part : parts)
            time += budget[part];
        return percentOf(double(time), double(budget.total()));
    }
    bool isBlamedBy(const Finding& finding) const {
        return std::find_first_of(parts.begin(), parts.end(), finding.causes.begin(), finding.causes.end()) !=
               parts.end();
    }
};

} // namespace

QString ruledOut(const Analysis& analysis, const Findings& findings) {
    const Budget& budget = analysis.total;
    // Without launches every cause would seem absent.
    if (budget.total() == 0 || budget[Part::Unknown] > budget.total() / thresholds::kUnexplainedOneIn)
        return {};
    std::vector<Suspect> suspects = {{"launch overhead", {Part::Launch}}, {"host work", {Part::Host}},
                                     {"synchronization", {Part::Sync}},   {"allocation", {Part::Alloc}},
                                     {"code loading", {Part::Load}},      {"copies", {Part::Copy, Part::CopyCall}}};
    if (budget.comm() > 0)
        suspects.push_back({"transfer", {Part::CommTransfer}});
    if (budget[Part::CommWait] > 0)
        suspects.push_back({"waiting for a rank", {Part::CommWait}});
    const std::vector<RankId>& workers = analysis.run->workers;
    QStringList cleared;
    for (const Suspect& suspect : suspects) {
        const auto isLarge = [&](RankId rank) {
            return suspect.shareOf(analysis.budgets[rank]) >= thresholds::kFindingPercent;
        };
        if (std::none_of(workers.begin(), workers.end(), isLarge) &&
            std::none_of(findings.begin(), findings.end(),
                         [&](const Finding& finding) { return suspect.isBlamedBy(finding); }))
            cleared << fill("%1 (%2)", suspect.name, formatPercent(suspect.shareOf(budget)));
    }
    return cleared.isEmpty() ? QString() : listed(cleared, 8) + '.';
}

} // namespace nsx
