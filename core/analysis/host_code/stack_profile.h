#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Time that was found in a stack, or in several.
struct Charge {
    double time = 0;
    double asleep = 0;   ///< Of that.
    double keepsGil = 0; ///< Of that, in which it did not hand the GIL to the sampler.
    double stuck = 0;    ///< Of that, in long stretches.
    double exact = 0;    ///< Of that, known from frames rather than from samples.
    int64_t samples = 0;
    int64_t stuckSamples = 0;
    int64_t stretches = 0; ///< The sampler took one stack after each, and gave it to all of its samples.

    void add(const Charge& other, double factor = 1);
    void forgetSamples() { samples = stuckSamples = stretches = 0; }
    /// Whether it rests on enough to be named.
    bool isSound() const;
    bool isMostlyExact() const { return 2 * exact > time; }
    bool isMostlyAsleep() const { return 2 * asleep > time; }
    bool isMostlyStuck() const { return 2 * stuck > time; }
};

/// Shares lost time out among the stacks that the host was in. Frames give that exactly. A long piece goes evenly to
/// its samples, and the short ones, of which most have none, all go as their samples do together.
class StackProfile {
public:
    /// Whose stacks count where a thread waits for another.
    enum Follows { Waiter, Awaited };

    /// Without a language, each thread's best.
    explicit StackProfile(const Run& run, Follows follows = Awaited, std::optional<CodeLanguage> language = {})
        : m_run(run), m_follows(follows), m_language(language) {}

    /// An echo is another rank's wait for the same stall: its time counts, and its samples do not count again.
    void add(ThreadId thread, Span span, bool isEcho = false);

    const Run& run() const { return m_run; }
    /// All that was added, whether or not a stack was found for it.
    double time() const { return m_time; }
    /// By StackId.
    Groups<Charge> charges() const;

    /// How much of a piece that was added lies in some stacks.
    class Portion {
    public:
        /// The profile must be complete, and outlive it.
        Portion(const StackProfile& profile, StackSet stacks);
        /// From 0 to 1.
        double of(ThreadId thread, Span span) const;

    private:
        const StackProfile* m_profile;
        StackSet m_stacks;
        double m_ofShort = 0;
    };

private:
    template <typename Visit, typename VisitShort>
    void forEachCharge(ThreadId launcher, Span whole, const Visit& visit, const VisitShort& visitShort) const;
    double shortFactor() const;

    const Run& m_run;
    Follows m_follows;
    std::optional<CodeLanguage> m_language;
    double m_time = 0;
    Groups<Charge> m_long;
    Groups<Charge> m_short; ///< With a period for each sample.
    double m_shortTime = 0;
    double m_shortSampled = 0;
};

} // namespace nsx
