#include "core/analysis/host_code/busy_gaps.h"

#include "core/analysis/host_code/culprits.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

bool soundsLikeWaiting(const Run& run, StackId stack) {
    static const QRegularExpression waiting("(?i)wait|poll|recv|receive|queue|sleep|idle|spin|yield|acquire|listen|"
                                            "accept|arriv|request|(?<![a-z])(get|next)(?![a-z])");
    constexpr int kLevels = 16;
    const HostCode& code = run.hostCode;
    StackId frame = code.stacks[stack].suspect;
    for (int level = 0; frame != kEmptyStack && level < kLevels; ++level) {
        if (code.functions[run.trace.stacks.function(frame)].name.contains(waiting))
            return true;
        frame = code.stacks[run.trace.stacks.caller(frame)].suspect;
    }
    return false;
}

} // namespace

bool isSeenAtWork(const Run& run, RankId rank, Span gap) {
    static const QRegularExpression chore("(?i)(?<![a-z])gc(?![a-z])|garbage|checkpoint|save");
    if (run.trace.stacks.empty())
        return false;
    StackProfile profile(run);
    forEachStall(run.accounts[rank].stalls, {gap},
                 [&](const Stall& stall, Span piece) { profile.add(stall.thread, piece); });
    const Groups<Charge> charges = profile.charges();
    const Charge sum = sumOf(charges);
    const auto length = double(gap.length());
    if (2 * sum.stuck > length)
        return true;
    if (!sum.isSound() || 2 * sum.asleep > length)
        return false;
    const Activity activity = mainActivity(run, charges, length).first;
    if (activity == Activity::Collecting || activity == Activity::Compiling)
        return true;
    const FunctionId function = mainFunction(run, charges, thresholds::kFilledGapShare * length);
    const auto* busiest = charges.largest([](const Charge& charge) { return charge.time; }, 1).front();
    if (function == 0 || run.hostCode.functions[function].isTrunk || soundsLikeWaiting(run, StackId(busiest->key)))
        return false;
    // A call of `time.sleep` shows as a single stack that runs.
    return sum.exact > 0 || run.trace.stacks[function].language == CodeLanguage::Native || sum.keepsGil > 0 ||
           busiest->value.time < thresholds::kFilledGapShare * length ||
           run.hostCode.functions[function].name.contains(chore);
}

} // namespace nsx
