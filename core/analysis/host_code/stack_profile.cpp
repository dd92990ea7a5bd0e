#include "core/analysis/host_code/stack_profile.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"
#include "core/trace/innermost.h"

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
           stretches >= thresholds::kFewestStuckStretches || isMostlyExact();
}

namespace {

/// What one sample of `span` stands for, of `count` there.
double weightOfSample(CodeLanguage language, Nanos period, Span span, size_t count) {
    const double even = ratio(double(span.length()), double(count));
    if (language == CodeLanguage::Python)
        return std::min(even, thresholds::kPythonSampleReach * double(period));
    // With more than one missing, the thread did not run all the time.
    return Nanos(count + 1) * period > span.length() ? even : double(period);
}

/// Calls `visit(sample, charge)`, with a charge of 1 that has the sample's state.
template <typename Visit>
void forEachSample(const StackSamples& all, std::span<const StackSample> samples, const Visit& visit) {
    const auto isAlike = [](const StackSample& a, const StackSample& b) {
        return a.state == b.state && a.stack == b.stack;
    };
    const StackSample* const end = samples.data() + samples.size();
    for (const StackSample* first = samples.data(); first != end;) {
        const StackSample* const last =
            std::find_if_not(first, end, [&](const StackSample& one) { return isAlike(one, *first); });
        const bool keepsGil = first->state == StackSample::KeepsGil;
        const bool isStuck = keepsGil && (last - 1)->time - first->time > thresholds::kLongestGilWait;
        Charge charge = {.time = 1,
                         .keepsGil = keepsGil ? 1.0 : 0,
                         .stuck = isStuck ? 1.0 : 0,
                         .samples = 1,
                         .stuckSamples = isStuck ? 1 : 0};
        // A stretch that several pieces share counts where it ends.
        charge.stretches = isStuck && (last == all.end() || !isAlike(*last, *first)) ? 1 : 0;
        for (; first != last; ++first, charge.stretches = 0)
            visit(*first, charge);
    }
}

/// Python's stack shows only where a garbage collection struck. Empty unless the CPU's samples show one then.
StackId collectorAt(const Run& run, ThreadId thread, Nanos time) {
    const Nanos reach = run.hostCode.period(thread, CodeLanguage::Native) / 2;
    const auto nearby = run.trace.threads[thread].cpuSamples.in({time - reach, time + reach + 1});
    return !nearby.empty() && run.hostCode.stacks[nearby.front().stack].activity == Activity::Collecting
               ? nearby.front().stack
               : kEmptyStack;
}

} // namespace

/// Calls `visit(stack, charge, isShort)` for what was seen in the pieces, and `visitShort(length)` for each short one.
template <typename Visit, typename VisitShort>
void StackProfile::forEachCharge(ThreadId launcher, Span whole, const Visit& visit,
                                 const VisitShort& visitShort) const {
    const HostCode& code = m_run.hostCode;
    code.forEachWait(launcher, whole, [&](Span span, const ThreadWait* wait) {
        const bool isHandedOn = wait && m_follows == Awaited;
        if (isHandedOn && !wait->other)
            return;
        const ThreadId id = isHandedOn ? *wait->other : launcher;
        const Thread& thread = m_run.trace.threads[id];
        const CodeLanguage language = m_language.value_or(bestLanguageOf(thread));
        const auto emitCharge = [&](StackId stack, Charge charge, bool isAsleep, bool isShort) {
            // The GIL's holder is awake, whatever a sampler that had to take the GIL from it says.
            isAsleep &= !isHandedOn || wait->kind == ThreadWait::Result;
            charge.asleep = isAsleep ? charge.time : 0;
            // Another rank's stall has counted its samples.
            if (isHandedOn && wait->kind == ThreadWait::Result && code.threads[id].launches)
                charge.forgetSamples();
            if (!isAsleep || (!isHandedOn && language == CodeLanguage::Python))
                visit(stack, charge, isShort);
        };
        if (hasFramesIn(thread, language)) {
            return forEachInnermost(thread.frames, span, [&](Span piece, EventId frame) {
                if (frame != kNone)
                    emitCharge(thread.frameStacks[frame],
                               {.time = double(piece.length()), .exact = double(piece.length())},
                               code.isAsleep(id, thread.frameStacks[frame]), false);
            });
        }
        const StackSamples& all = samplesOf(thread, language);
        const Nanos period = code.period(id, language);
        if (all.empty() || span.end < all[0].time - period || span.start > all.back().time + period)
            return;
        const std::span<const StackSample> samples = all.in(span);
        const bool isShort = span.length() < 2 * period;
        const double weight = isShort ? double(period) : weightOfSample(language, period, span, samples.size());
        if (isShort)
            visitShort(double(span.length()));
        forEachSample(all, samples, [&](const StackSample& sample, const Charge& unit) {
            const StackId collector =
                language == CodeLanguage::Python && !m_language ? collectorAt(m_run, id, sample.time) : kEmptyStack;
            Charge charge;
            charge.add(collector == kEmptyStack ? unit : Charge{.time = 1, .samples = 1}, weight);
            emitCharge(collector == kEmptyStack ? sample.stack : collector, charge, code.isAsleep(id, sample), isShort);
        });
    });
}

void StackProfile::add(ThreadId thread, Span span, bool isEcho) {
    m_time += double(span.length());
    if (m_run.trace.stacks.empty())
        return;
    forEachCharge(
        thread, span,
        [&](StackId stack, Charge charge, bool isShort) {
            if (isEcho)
                charge.forgetSamples();
            m_shortSampled += isShort ? charge.time : 0;
            (isShort ? m_short : m_long)[stack].add(charge);
        },
        [&](double length) { m_shortTime += length; });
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
    m_profile->forEachCharge(
        thread, span,
        [&](StackId stack, const Charge& charge, bool isShort) {
            time += !isShort && m_stacks[stack] ? charge.time : 0;
        },
        [&](double length) { time += length * m_ofShort; });
    return std::min(1.0, ratio(time, double(span.length())));
}

} // namespace nsx
