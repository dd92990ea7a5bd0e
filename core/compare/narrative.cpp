#include "core/compare/narrative.h"

#include "core/analysis/names/short_names.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

using Reason = Comparison::Reason;
using Section = Bridge::Section;

Statement fromTo(Pair time) {
    return {"from %1 to %2", figure::Time{time.baseline}, figure::Time{time.candidate}};
}

QString itemName(const Bridge::Item& item) {
    if (item.events.by == EventFilter::Name)
        return named(shortKernelName(item.events.text));
    return item.events.text.isEmpty() ? "code without a range" : named(item.events.text);
}

Reason reason(const QString& title, double time, double step, const EventFilter& events) {
    // A loss is graded like a finding; a gain has no severity.
    return {{.title = title,
             .recoverable = time > 0 ? std::optional(time) : std::nullopt,
             .percent = percentOf(time, step),
             .events = events},
            time};
}

Reason changeIn(const Comparison& comparison, const Section& section) {
    Reason found = reason(partTitle(section.part), section.time.delta(), comparison.basis().step.candidate,
                          EventFilter::category(section.part));
    found.finding.addEvidence("It goes %1 a %2.", fromTo(section.time), comparison.basis().noun());
    for (size_t i = 0; i < std::min<size_t>(3, section.places.size()); ++i) {
        const Bridge::Item& item = section.places[i];
        if (std::abs(item.time.delta()) < std::abs(section.time.delta()) / thresholds::kReasonItemOneIn)
            break;
        if (section.places.size() == 1 && item.events.by == EventFilter::OfRole && item.events.role == Role::Attention)
            break;
        if (item.time.baseline == 0 || item.time.candidate == 0) {
            found.finding.addEvidence("%1 is %2, at %3.", capitalized(itemName(item)),
                                      item.time.baseline == 0 ? "new" : "gone",
                                      figure::Time{std::abs(item.time.delta())});
        } else if (item.events.by == EventFilter::OfRole) {
            const bool shrank = item.time.delta() < 0;
            const double factor = item.time.baseline / item.time.candidate;
            found.finding.addEvidence("%1 %2 %3 times, %4.", itemName(item), shrank ? "shrank" : "grew",
                                      figure::Number{shrank ? factor : 1 / factor}, fromTo(item.time));
        } else {
            found.finding.addEvidence("%1 goes %2.", capitalized(itemName(item)), fromTo(item.time));
        }
        if (i == 0 && isIdle(section.part) && !item.events.text.isEmpty()) {
            found.finding.events = item.events;
            found.finding.title += " in " + itemName(item);
        }
    }
    return found;
}

/// The sections for which `isIncluded` holds, furthest above ideal first.
std::vector<const Section*> shortfallIn(const Comparison& comparison, bool (*isIncluded)(Part)) {
    std::vector<const Section*> sections;
    for (const Section& section : comparison.basis().sections) {
        if (isIncluded(section.part))
            sections.push_back(&section);
    }
    std::stable_sort(sections.begin(), sections.end(),
                     [&](auto* a, auto* b) { return comparison.aboveIdeal(a->time) > comparison.aboveIdeal(b->time); });
    return sections;
}

/// The products that fall furthest short of the ideal. Attention is a category too, and has been named as one.
void describeRoles(const Comparison& comparison, const ModelPair& models, Finding& finding) {
    constexpr size_t kMost = 4;
    std::vector<ModelPair::OfRole> roles = models.roles;
    std::erase_if(roles, [&](const ModelPair::OfRole& one) {
        return !isProduct(one.role) || one.role == Role::Attention || one.time.baseline == 0 ||
               comparison.aboveIdeal(one.time) < finding.recoverable.value_or(0) / thresholds::kMentionOneIn;
    });
    std::stable_sort(roles.begin(), roles.end(),
                     [&](auto& a, auto& b) { return comparison.aboveIdeal(a.time) > comparison.aboveIdeal(b.time); });
    for (const ModelPair::OfRole& one : std::span(roles).first(std::min(kMost, roles.size()))) {
        const double factor = ratio(one.time.baseline, one.time.candidate);
        const Statement change = factor < thresholds::kUnshrunkFactor
                                     ? Statement("did not shrink")
                                     : Statement("shrank %1 times, not %2", figure::Number{factor},
                                                 QString::number(comparison.rankRatio.value_or(1), 'g', 3));
        finding.addEvidence("%1 %2: %3 above the ideal.", figure::Name{roleKey(one.role)}, change,
                            figure::Time{comparison.aboveIdeal(one.time)});
    }
}

/// A category such as GEMM is furthest above the ideal mostly by being large. One role is more to the point.
void pointAtWorstRole(const Comparison& comparison, const ModelPair& models, Finding& finding) {
    double worst = 0;
    for (const ModelPair::OfRole& one : models.roles) {
        if (one.role != Role::Comm && comparison.aboveIdeal(one.time) > worst) {
            worst = comparison.aboveIdeal(one.time);
            finding.events = EventFilter::ofRole(one.role);
        }
    }
}

void describeCompute(const Comparison& comparison, const std::vector<const Section*>& sections, Finding& finding) {
    Statements whole;
    Statements shrunk;
    for (const Section* section : sections) {
        if (comparison.aboveIdeal(section->time) < finding.recoverable.value_or(0) / thresholds::kMentionOneIn)
            break;
        const double factor = ratio(section->time.baseline, section->time.candidate);
        const figure::Change cost = {comparison.aboveIdeal(section->time)};
        if (factor < thresholds::kUnshrunkFactor)
            whole.emplace_back("%1 (%2)", categoryNoun(section->part), cost);
        else
            shrunk.emplace_back("%1 %2× (%3)", categoryNoun(section->part), figure::Number{factor}, cost);
    }
    if (!whole.empty())
        finding.addEvidence("These do not shrink, as each GPU runs them whole: %1.", Statement::list(whole, 5));
    if (!shrunk.empty())
        finding.addEvidence("These shrink too little, as a kernel has a fixed cost: %1.", Statement::list(shrunk, 5));
    if (comparison.models) {
        describeRoles(comparison, *comparison.models, finding);
        pointAtWorstRole(comparison, *comparison.models, finding);
    }
    finding.advice << "Larger batches make that less of a step, and sequence parallelism also splits the norms.";
}

void describeTransfer(const Comparison&, const std::vector<const Section*>& sections, Finding& finding) {
    if (sections.front()->items.empty())
        return;
    const Bridge::Item& top = sections.front()->items.front();
    finding.title = capitalized(commOpTitle(commOpOf(top.events.text.toStdString())));
    finding.addEvidence("%1 calls a step to %2, each with %3 that compute does not hide.",
                        figure::Count{std::llround(top.calls.candidate)}, itemName(top),
                        figure::Time{ratio(top.time.candidate, top.calls.candidate)});
}

void describeWaiting(const Comparison& comparison, const std::vector<const Section*>&, Finding& finding) {
    finding.addEvidence("Time in collectives that another rank has not yet entered.");
    for (const Finding& own : comparison.candidate->findings) {
        if (QStringList({"straggler", "imbalance", "pipeline_bubble"}).contains(own.kind)) {
            finding.evidence.push_back(own.headline);
            finding.advice += own.advice;
        }
    }
}

void describeIdle(const Comparison& comparison, const std::vector<const Section*>& sections, Finding& finding) {
    finding.addEvidence("It goes %1: more GPUs do not make the host faster.", fromTo(comparison.basis().sum(isIdle)));
    finding.addEvidence("The largest cause is \"%1\", %2.", partTitle(sections.front()->part),
                        fromTo(sections.front()->time));
}

void describeCopies(const Comparison&, const std::vector<const Section*>& sections, Finding& finding) {
    finding.addEvidence("They go %1.", fromTo(sections.front()->time));
}

std::vector<Reason> shortfallReasons(const Comparison& comparison) {
    struct Kind {
        const char* title;
        bool (*isIncluded)(Part);
        void (*describe)(const Comparison&, const std::vector<const Section*>&, Finding&);
    };
    const std::array<Kind, 5> kinds = {{{"Compute that did not shrink", isCompute, describeCompute},
                                        {"Communication", isOnly<Part::CommTransfer>, describeTransfer},
                                        {"Waiting for other ranks", isOnly<Part::CommWait>, describeWaiting},
                                        {"Idle time", isIdle, describeIdle},
                                        {"Copies", isOnly<Part::Copy>, describeCopies}}};
    const Bridge& bridge = comparison.basis();
    std::vector<Reason> reasons;
    for (const Kind& kind : kinds) {
        const double above = comparison.aboveIdeal(bridge.sum(kind.isIncluded));
        if (above <= bridge.step.candidate / thresholds::kShortfallOneIn)
            continue;
        const std::vector<const Section*> sections = shortfallIn(comparison, kind.isIncluded);
        kind.describe(comparison, sections,
                      reasons
                          .emplace_back(reason(kind.title, above, bridge.step.candidate,
                                               EventFilter::category(sections.front()->part)))
                          .finding);
    }
    std::stable_sort(reasons.begin(), reasons.end(), [](const Reason& a, const Reason& b) { return a.time > b.time; });
    return reasons;
}

QString headlineOf(const Comparison& comparison) {
    const Bridge& bridge = comparison.basis();
    const auto ranks = [](const ExplanationPtr& side) {
        return counted(int64_t(side->analysis.run->workers.size()), "rank");
    };
    const QString step =
        fill("%1 becomes %2", formatDuration(bridge.step.baseline), formatDuration(bridge.step.candidate));
    if (const auto token = comparison.timeAToken) {
        const bool isBetter = token->delta() < 0;
        return fill("A token takes %1 %2 time: %3 becomes %4. For a %5, with other tokens in it, %6.",
                    formatFactor(isBetter ? token->baseline / token->candidate : token->candidate / token->baseline),
                    isBetter ? "less" : "more", formatDuration(token->baseline), formatDuration(token->candidate),
                    bridge.noun(), step);
    }
    const double speedup = comparison.speedup();
    const QString change = comparison.outcome == Comparison::NoChange ? "no faster"
                           : speedup > 1                              ? formatFactor(speedup) + " faster"
                                                                      : formatFactor(ratio(1, speedup)) + " slower";
    if (comparison.workRatio != 1) {
        return fill(
            "With %1 instead of %2, whose copies of the model have their own batches, the throughput is %3: for a "
            "%4, %5, where %6 would be ideal.",
            ranks(comparison.candidate), formatCount(int64_t(comparison.baseline->analysis.run->workers.size())),
            formatFactor(speedup * comparison.workRatio), bridge.noun(), step,
            formatDuration(comparison.ideal(bridge.step.baseline)));
    }
    if (comparison.rankRatio) {
        return fill("With %1 instead of %2 a %3 is %4: %5, where %6 would be ideal.", ranks(comparison.candidate),
                    formatCount(int64_t(comparison.baseline->analysis.run->workers.size())), bridge.noun(), change,
                    step, formatDuration(comparison.ideal(bridge.step.baseline)));
    }
    if (comparison.outcome == Comparison::NoChange)
        return fill("No change: a %1 takes %2 against %3.", bridge.noun(), formatDuration(bridge.step.candidate),
                    formatDuration(bridge.step.baseline));
    return fill("A %1 is %2: %3.", bridge.noun(), change, step);
}

QString outlookOf(const Comparison& comparison) {
    const Bridge& bridge = comparison.basis();
    QStringList parts;
    for (size_t i = 0; i < std::min<size_t>(3, comparison.reasons.size()); ++i) {
        const Reason& one = comparison.reasons[i];
        const QString title = one.finding.title[1].isLower() ? one.finding.title[0].toLower() + one.finding.title.mid(1)
                                                             : one.finding.title;
        parts << (isScalingUp(comparison) ? fill("%1 is %2", formatDuration(one.time), title)
                                          : fill("%1 (%2)", title, formatChange(one.time)));
    }
    if (isScalingUp(comparison) && comparison.aboveIdeal(bridge.step) > 0 && !parts.isEmpty())
        return fill("Of the missing %1, %2.", formatDuration(comparison.aboveIdeal(bridge.step)), listed(parts));
    if (comparison.outcome == Comparison::NoChange) {
        return fill("The difference of %1 is %2.", formatChange(bridge.step.delta()),
                    std::abs(bridge.step.delta()) < bridge.margin()
                        ? "within the step-to-step noise of ±" + formatDuration(bridge.margin())
                        : fill("under %1%", formatCount(thresholds::kNoChangePercent)));
    }
    return parts.isEmpty() || isScalingUp(comparison) ? QString() : "Most of it is " + listed(parts) + '.';
}

} // namespace

bool isScalingUp(const Comparison& comparison) {
    return comparison.rankRatio > 1.0 && !comparison.timeAToken && comparison.workRatio == 1;
}

std::vector<Reason> findReasons(const Comparison& comparison) {
    constexpr size_t kMost = 4;
    if (isScalingUp(comparison))
        return shortfallReasons(comparison);
    const Bridge& bridge = comparison.basis();
    const double least =
        std::max(std::min(bridge.step.baseline, bridge.step.candidate) / thresholds::kReasonOfStepOneIn,
                 std::abs(bridge.step.delta()) / thresholds::kReasonOfChangeOneIn);
    std::vector<Reason> reasons;
    for (const Section& section : bridge.sections) {
        if (reasons.size() < kMost && std::abs(section.time.delta()) > least)
            reasons.push_back(changeIn(comparison, section));
    }
    return reasons;
}

Message reasonsHeading(const Comparison& comparison) {
    return isScalingUp(comparison)
               ? Message::tr("Why it is not %1×").with(QString::number(comparison.rankRatio.value_or(1), 'g', 3))
               : Message::tr("What changed");
}

Verdict comparisonVerdict(const Comparison& comparison) {
    const Run& a = *comparison.baseline->analysis.run;
    const Run& b = *comparison.candidate->analysis.run;
    if (a.workers.empty() || b.workers.empty())
        return {"There is nothing to compare: one of the runs holds no GPU work."};
    Verdict verdict = {headlineOf(comparison), outlookOf(comparison),
                       fill("A is %1, on %2; B is %3, on %4.", named(a.title), describeHardware(a), named(b.title),
                            describeHardware(b))};
    if (const std::optional<Prediction>& projection = comparison.projection; projection && projection->step) {
        verdict.outlook = fill("%1 Projected from A alone, B's %2 would take %3; it takes %4.", verdict.outlook,
                               comparison.basis().noun(), formatDuration(*projection->step),
                               formatDuration(comparison.basis().step.candidate))
                              .trimmed();
    }
    const auto signedPercent = [](double percent) { return (percent > 0 ? "+" : "") + formatPercent(percent); };
    if (const auto token = comparison.timeAToken)
        verdict.figures.push_back({formatFactor(ratio(token->baseline, token->candidate)), "tokens a second"});
    verdict.figures.push_back({formatFactor(comparison.speedup()),
                               comparison.timeAToken || comparison.workRatio != 1 ? "speedup of a step" : "speedup"});
    if (const auto efficiency = comparison.efficiencyPercent(); efficiency && !comparison.timeAToken) {
        verdict.figures.push_back({formatPercent(*efficiency), "scaling efficiency"});
        verdict.figures.push_back({signedPercent(percentOf(100, *efficiency) - 100),
                                   comparison.workRatio == 1 ? "GPU time a step" : "GPU time a batch"});
    } else {
        verdict.figures.push_back({formatChange(comparison.basis().step.delta()), "a " + comparison.basis().noun()});
    }
    return verdict;
}

} // namespace nsx
