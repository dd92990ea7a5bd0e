#include "core/findings/step_doubt.h"

#include "core/base/format.h"

namespace nsx {

QString suggestedStepPattern(const Run& run) {
    static const QRegularExpression special(R"(([\\^$.|?*+()[\]{}]))");
    const NameId range = run.steps.rangeAroundEach;
    if (range == kNoName)
        return {};
    QString family = run.traits.families().text(run.traits.family(range));
    const QString pattern = '^' + family.replace(special, R"(\\1)").replace('#', R"(\d+)");
    // A family lacks PyTorch's suffixes.
    const bool isWhole = QRegularExpression(pattern + '$').match(run.trace.names.text(range)).hasMatch();
    return isWhole ? pattern + '$' : pattern;
}

QString doubtAboutSteps(const Analysis& analysis) {
    const Run& run = *analysis.run;
    QStringList doubts;
    if (run.steps.isGuess && !analysis.steps.empty()) {
        const QString pattern = suggestedStepPattern(run);
        doubts << "The steps are a guess: the kernels repeat, but little shows that a repeat is a whole pass."
               << (pattern.isEmpty()
                       ? run.trace.remedy(Missing::RangesAroundSteps).english() + " `--step` names ranges of your own."
                       : fill("If they are right, %1 confirms them.", named("--step " + shellWord(pattern))));
    }
    if (run.trace.isAnyFileUnfinished() && !analysis.isOfSteps && run.earlyEnd)
        doubts << "Much of the trace is missing, so the verdict may not hold for the run.";
    Nanos all = 0;
    for (const RankId rank : run.workers)
        all += run.ledger(rank).budget(run.trace.gpuExtent).compute();
    if (analysis.isOfSteps && !analysis.choice.kind && !run.steps.isWarmupNamed && 2 * analysis.total.compute() < all) {
        doubts << fill("These steps hold only %1 of the capture's compute; `--window all` analyses the rest too.",
                       formatShare(double(analysis.total.compute()), double(all)));
    }
    return doubts.join(' ');
}

} // namespace nsx
