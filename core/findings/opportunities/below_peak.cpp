#include "core/findings/opportunities/survey.h"

namespace nsx {
namespace {

/// The share of a role's time that a well-tuned kernel would save; 0 where it is close enough.
double gainShareOf(const RoleStats& stats) {
    if (!isProduct(stats.role) || !stats.limit.floor)
        return 0;
    const double reachable =
        stats.limit.isOfArithmetic ? thresholds::kReachableArithmetic : thresholds::kReachableBandwidth;
    const double rest = *stats.limit.floor / reachable / stats.time;
    return rest < thresholds::kBelowPeakShare ? 1 - rest : 0;
}

const char* adviceOn(const RoleStats& stats) {
    if (stats.role == Role::Attention)
        return "Try another attention backend. With few requests and a long context, it must split the context over "
               "the SMs.";
    if (stats.role == Role::Moe)
        return "Run the experts as one grouped product, with a configuration that is tuned for this GPU.";
    return stats.limit.isOfArithmetic
               ? "Check that the sizes are multiples of 128, and that the GPU holds its clock. Let the library tune "
                 "these shapes (`torch.compile` with `mode=\"max-autotune\"`)."
               : "A product that reads little is mostly its fixed cost. Merge those that share an input (q, k and v; "
                 "gate and up), or split the model over fewer ranks.";
}

} // namespace

void findBelowPeak(Survey& survey, Opportunities& opportunities) {
    const std::optional<Model>& model = survey.inquiry().analysis().model;
    if (!model || !model->limits.knowsTokens)
        return;
    ByRole<double> gainShares;
    std::vector<const RoleStats*> slow;
    for (const RoleStats& stats : model->roles) {
        gainShares[stats.role] = gainShareOf(stats);
        if (gainShares[stats.role] > 0)
            slow.push_back(&stats);
    }
    const RankId rank = survey.inquiry().ranks().front();
    const KernelSequence& kernels = survey.kernels();
    Work work = survey.emptyWork();
    ByRole<double> gains;
    size_t position = 0;
    for (const Model::Share share : model->shares) {
        for (; share.rank == rank && position < kernels.size() && kernels[position].op < share.use->last; ++position) {
            const Role role = survey.run().layers[rank].roles[kernels[position].op];
            if (kernels[position].op < share.use->first || gainShares[role] == 0 || survey.isTaken(position))
                continue;
            gains[role] += gainShares[role] * double(kernels.span(position).length());
            survey.take(work, position, gainShares[role]);
        }
    }
    Edits edits;
    for (const RoleStats* stats : slow) {
        if (gains[stats->role] > 0)
            edits.push_back(Edit::scale(roleKey(stats->role), 1 - gainShares[stats->role]));
    }
    std::optional<Opportunity> found =
        survey.open("below_peak", work, "Kernels far below the GPU's peak take", "well-tuned ones", edits);
    if (!found)
        return;
    std::erase_if(slow, [&](const RoleStats* stats) { return gains[stats->role] == 0; });
    std::stable_sort(slow.begin(), slow.end(), [&](auto* a, auto* b) { return gains[a->role] > gains[b->role]; });
    found->subject = roleKey(slow.front()->role);
    found->title = fill("%1 runs far below the GPU's peak", named(found->subject));
    found->events = {.by = EventFilter::OfRole, .role = slow.front()->role, .span = found->events.span};
    for (const RoleStats* stats : slow) {
        found->addEvidence("%1 takes %2 %3, at %4 of the peak %5.", figure::Name{roleKey(stats->role)},
                           figure::Time{stats->time}, aStepOf(model->kind),
                           figure::Share{stats->percentOfPeak().value_or(0)},
                           stats->limit.isOfArithmetic ? "arithmetic rate" : "bandwidth");
    }
    found->addEvidence(
        "The bound is %1 of the peak bandwidth, or %2 of the peak rate, which only large products reach.",
        figure::shareOf(thresholds::kReachableBandwidth, 1), figure::shareOf(thresholds::kReachableArithmetic, 1));
    found->addEvidence("%1", model->limits.assumptions.join(' '));
    found->advice << adviceOn(*slow.front());
    opportunities.push_back(std::move(*found));
}

} // namespace nsx
