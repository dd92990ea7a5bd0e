#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// One change to a replayed step. docs/what-if.md says what each does.
struct Edit {
    enum Kind : uint8_t {
        None,
        Remove,
        Scale,
        Graphs,
        Overlap,
        Pinned,
        Tp,
        AllReduce,
        Link,
        Untraced,
        NoSync,
        Balance,
        Punctual,
        Fill,
        Unthrottled,
        NoRebuild,
        NoGil,
        Steady,
    };

    Kind kind = None;
    QString target;              ///< A range's family, a function, or what is scaled.
    std::optional<double> value; ///< A factor, ranks, GB/s or nanoseconds.

    static constexpr double kLargestFactor = 1000;
    static constexpr int kMostRanks = 1024;

    /// The factor is rounded to three digits, so that the edit's text gives the same prediction.
    static Edit scale(const QString& target, double factor);
    /// Or the function. Empty where it names none.
    QString range() const;
    QString text() const;
    bool operator==(const Edit&) const = default;
};
using Edits = std::vector<Edit>;

/// What a `scale` multiplies.
struct ScaleTarget {
    enum Kind {
        OfPart,
        OfRole,
        Compute,
        HostIn,
        WorkIn, ///< The host's own work directly in the range or, without one, in none.
        KernelsIn,
    };

    Kind kind = OfPart;
    Part part = Part::Other;
    Role role = Role::Other;
    QString range;

    /// Nothing for an unknown name. Any range is taken.
    static std::optional<ScaleTarget> parse(const QString& text);
};

/// Edits joined by commas. Throws an Error, as a wrong option, with the nearest names.
Edits parseEdits(const QString& text);
/// What `parseEdits` reads back. "none" for no edits.
QString textOf(const Edits& edits);

/// A range's own name stands for its family too. Nothing where the run has no such range.
std::optional<FamilyId> familyNamed(const Run& run, const QString& name);
/// Throws an Error, as a wrong option, where an edit names neither a range nor a function of the run.
void requireRanges(const Run& run, const Edits& edits);

} // namespace nsx
