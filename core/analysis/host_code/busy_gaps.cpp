#include "core/analysis/host_code/busy_gaps.h"

#include "core/analysis/host_code/culprits.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// By any frame beneath the trunk, or by a weaker word in the innermost one that can be blamed.
bool soundsLikeWaiting(const Run& run, StackId stack) {
    static const QRegularExpression waiting(
        "(?i)wait|poll|recv|receive|dequeue|sleep|idle|spin|yield|acquire|listen|broadcast|barrier");
    static const QRegularExpression asking("(?i)queue|accept|arriv|request|fetch|loop|(?<![a-z])(get|next)(?![a-z])");
    constexpr int kLevels = 32;
    const HostCode& code = run.hostCode;
    const auto nameOf = [&](StackId frame) { return code.functions[run.trace.stacks.function(frame)].name; };
    bool isWaiting = nameOf(code.stacks[stack].owner).contains(asking);
    for (int level = 0; code.stacks[stack].suspect != kEmptyStack && level < kLevels; ++level)
        isWaiting |= nameOf(std::exchange(stack, run.trace.stacks.caller(stack))).contains(waiting);
    return isWaiting;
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
    const Activity activity = mainActivity(run, charges, length).first;
    if (2 * sum.stuck > length || activity == Activity::Collecting || activity == Activity::Compiling)
        return true;
    // A loop that polls sleeps now and then.
    if (!sum.isSound() || thresholds::kMentionOneIn * sum.asleep > length)
        return false;
    const FunctionId id = mainFunction(run, charges, thresholds::kFilledGapShare * length);
    const HostCode::OfFunction& function = run.hostCode.functions[id];
    const auto* busiest = charges.largest([](const Charge& charge) { return charge.time; }, 1).front();
    if (id == 0 || function.isTrunk || soundsLikeWaiting(run, StackId(busiest->key)))
        return false;
    // Libraries spin for their messages, in functions that often have no name.
    if (run.trace.stacks[id].language == CodeLanguage::Native)
        return function.origin == Origin::User && !function.name.startsWith('[');
    // A call of `time.sleep` shows as a single stack that runs.
    return sum.exact > 0 || sum.keepsGil > 0 || busiest->value.time < thresholds::kFilledGapShare * length ||
           function.name.contains(chore);
}

} // namespace nsx
