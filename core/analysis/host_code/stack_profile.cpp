#include "core/analysis/host_code/stack_profile.h"

#include "core/analysis/budget/innermost.h"
#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {

void Charge::add(const Charge& other, double factor) {
    time += factor * other.time;
    asleep += factor * other.asleep;
    keepsGil += factor * other.keepsGil;
    stuck += factor * other.stuck;
    exact += factor * other.exact;
    samples += other.samples;
    stuckSamples += other.stuckSamples;
    stretches += other.stretches;
}

bool Charge::isSound() const {
    return samples - stuckSamples >= thresholds::kFewestStackSamples ||
           stretches >= thresholds::kFewestStuckStretches || 2 * exact > time;
}

/// Calls `exact(stack, charge)` for what a piece shows by itself. For a short one it calls `pooled(length, stack,
/// charge)`: once with only its length, and then for each of its samples.
template <typename Exact, typename Pooled>
void StackProfile::visit(ThreadId launcher, Span whole, const Exact& exact, const Pooled& pooled) const {
    const HostCode& code = m_run.hostCode;
    code.forEachWait(launcher, whole, [&](Span span, const ThreadWait* wait) {
        const bool isHandedOn = wait && m_follows == Awaited;
        if (isHandedOn && !wait->other)
            return;
        const ThreadId id = isHandedOn ? *wait->other : launcher;
        const Thread& thread = m_run.trace.threads[id];
        const CodeLanguage language = m_language.value_or(bestLanguageOf(thread));
        // The GIL's holder is awake, whatever a sampler that had to take the GIL from it says.
        const bool isAwake = isHandedOn && wait->kind != ThreadWait::Result;
        const auto chargeOf = [&](double time, bool isAsleep) {
            return Charge{.time = time, .asleep = isAsleep && !isAwake ? time : 0};
        };
        if (hasFramesIn(thread, language)) {
            return forEachInnermost(thread.frames, span, [&](Span piece, EventId frame) {
                const StackId stack = frame == kNone ? kEmptyStack : thread.frameStacks[frame];
                Charge charge = chargeOf(double(piece.length()), code.isAsleep(id, stack));
                charge.exact = charge.time;
                if (stack != kEmptyStack && !(isHandedOn && charge.asleep > 0))
                    exact(stack, charge);
            });
        }
        const StackSamples& all = samplesOf(thread, language);
        const Nanos period = code.threads[id].periods[size_t(language)];
        if (all.empty() || span.end < all[0].time - period || span.start > all.back().time + period)
            return;
        const std::span<const StackSample> samples = all.in(span);
        const bool isShort = span.length() < 2 * period;
        const double reach =
            (language == CodeLanguage::Python ? thresholds::kPythonSampleReach : thresholds::kCpuSampleReach) *
            double(period);
        const double weight =
            isShort ? double(period) : std::min(reach, ratio(double(span.length()), double(samples.size())));
        if (isShort)
            pooled(double(span.length()), kEmptyStack, Charge());
        const StackSample* runEnd = samples.data();
        bool isLongRun = false;
        for (const StackSample& sample : samples) {
            const bool startsRun = &sample >= runEnd;
            if (startsRun) {
                runEnd = std::find_if(&sample + 1, samples.data() + samples.size(), [&](const StackSample& later) {
                    return later.state != sample.state || later.stack != sample.stack;
                });
                isLongRun = (runEnd - 1)->time - sample.time > thresholds::kLongestGilWait;
            }
            Charge charge = chargeOf(weight, code.isAsleep(id, sample));
            charge.samples = 1;
            charge.keepsGil = sample.state == StackSample::KeepsGil ? weight : 0;
            if (isLongRun && sample.state == StackSample::KeepsGil) {
                charge.stuck = weight;
                charge.stuckSamples = 1;
                charge.stretches = startsRun ? 1 : 0;
            }
            if (charge.asleep > 0 && (isHandedOn || language == CodeLanguage::Native))
                continue;
            if (isShort)
                pooled(0, sample.stack, charge);
            else
                exact(sample.stack, charge);
        }
    });
}

void StackProfile::add(ThreadId thread, Span span, bool isEcho) {
    m_time += double(span.length());
    if (m_run.trace.stacks.empty())
        return;
    const auto addTo = [isEcho](Groups<Charge>& charges, StackId stack, Charge charge) {
        if (isEcho)
            charge.samples = charge.stuckSamples = charge.stretches = 0;
        if (stack != kEmptyStack)
            charges[stack].add(charge);
    };
    visit(
        thread, span, [&](StackId stack, const Charge& charge) { addTo(m_long, stack, charge); },
        [&](double length, StackId stack, const Charge& charge) {
            m_shortTime += length;
            m_shortSampled += charge.time;
            addTo(m_short, stack, charge);
        });
}

double StackProfile::shortFactor() const {
    return std::min(thresholds::kCpuSampleReach, ratio(m_shortTime, m_shortSampled));
}

Groups<Charge> StackProfile::charges() const {
    Groups<Charge> all = m_long;
    for (const auto& [stack, charge] : m_short)
        all[stack].add(charge, shortFactor());
    return all;
}

StackProfile::Portion::Portion(const StackProfile& profile, StackSet stacks)
    : m_profile(&profile), m_stacks(std::move(stacks)) {
    for (const auto& [stack, charge] : profile.m_short)
        m_ofShort += m_stacks[StackId(stack)] ? ratio(charge.time * profile.shortFactor(), profile.m_shortTime) : 0;
}

double StackProfile::Portion::of(ThreadId thread, Span span) const {
    double time = 0;
    m_profile->visit(
        thread, span, [&](StackId stack, const Charge& charge) { time += m_stacks[stack] ? charge.time : 0; },
        [&](double length, StackId, const Charge&) { time += length * m_ofShort; });
    return std::min(1.0, ratio(time, double(span.length())));
}

} // namespace nsx
