#pragma once

#include "core/analysis/passes/backbone.h"

namespace nsx {

/// From the gap `first` to the gap `last` of a Backbone, and so the beats between them.
struct Stretch {
    size_t first = 0;
    size_t last = 0;

    size_t beats() const { return last - first; }
};

/// Something that recurs every so many beats.
struct Rhythm {
    std::vector<size_t> gaps; ///< In which it does.
    size_t beats = 0;
    /// How many signs of a pass's end recur with it: an embedding, a head, a synchronization, a graph's replay, a range
    /// around the layers, and a turn of another GPU.
    int signs = 0;
};

/// Layers, groups of layers, passes and requests all recur. This is the rhythm that looks most like that of passes, of
/// those with at least `fewestSigns`. It has no gaps where there is none. Linear in the stretch's kernels and ranges.
Rhythm findRhythm(const Backbone& backbone, Stretch stretch, int fewestSigns);

/// Whether two passes' numbers of beats can be one model's.
bool areAlike(size_t beats, size_t otherBeats);

} // namespace nsx
