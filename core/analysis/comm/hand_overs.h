#pragma once

#include "core/analysis/comm/comm_channels.h"

namespace nsx {

/// Lines up the files of a pipeline by the sends that cross from one to another. Call by call, any two stages would fit
/// each other, a stage's time apart.
class HandOvers {
public:
    struct Match {
        Nanos shift = 0;
        double scatter = 0;
        size_t calls = 0;
    };

    /// `channels` are of sends and receives, in files that are not yet shifted.
    HandOvers(const Trace& trace, const std::vector<const Channel*>& channels);

    /// Whether its sends and receives meet those of other files as they stand, and no file before it has moved.
    bool isInPlace(Index file) const { return m_meetsOthers[file] && !m_hasMoved; }
    /// The shift at which its calls best meet those of the files before it. Sought only as far as clocks under NTP
    /// differ.
    std::optional<Match> match(Index file) const;
    /// To be called for each file in turn.
    void place(Index file, Nanos shift);

private:
    /// The calls that end at one instant.
    struct Ending {
        Nanos time = 0;
        Nanos shortest = 0;
        Nanos longest = 0;

        /// One has waited, so its partner is among them. Ranks of one stage make calls of one length.
        bool isClosed() const;
        Ending with(const Ending& other) const;
    };
    using Endings = std::vector<Ending>;
    static Endings openAmong(Endings endings);

    std::vector<Endings> m_open; ///< By file, in order of time.
    std::vector<bool> m_meetsOthers;
    Endings m_placed;
    bool m_hasMoved = false;
};

} // namespace nsx
