#pragma once

#include "core/analysis/run.h"
#include "core/analysis/stats/statistics.h"

namespace nsx {

/// Collectives of one kind. A matched one counts once; an unmatched call counts by itself.
struct CommStats {
    int64_t count = 0;
    int64_t unmatched = 0;
    int64_t partial = 0; ///< Matched, but perhaps not with all their ranks.
    int64_t sized = 0;   ///< How many have a recorded size.
    int64_t bytes = 0;   ///< As recorded, and not multiplied by the ranks.
    Nanos transfer = 0;  ///< Inside the window, like the other sums.
    Durations transfers; ///< Each one's whole.
    Span longest;        ///< Of those.
    Totals kernels;      ///< As recorded. Over all ranks, as are the next three.
    Nanos working = 0;   ///< Without the time for which they had started early.
    Nanos waiting = 0;
    Nanos hidden = 0; ///< Behind compute.
    /// Of the matched ones that have a size.
    double algorithmBytes = 0;
    double busBytes = 0;
    Nanos sizedTransfer = 0;
    NameId kernelName = kNoName;
    bool isFromRange = false;

    void add(const CommStats& other);
    /// Whether waiting for ranks that are not in the trace may be most of what counts as transfer.
    bool lacksPartners() const { return 2 * (unmatched + partial) >= count; }
    std::optional<int64_t> knownBytes() const { return sized > 0 ? std::optional(bytes) : std::nullopt; }
    std::optional<double> algorithmGbps() const { return gbps(algorithmBytes); }
    std::optional<double> busGbps() const { return gbps(busBytes); }

private:
    std::optional<double> gbps(double moved) const {
        return sizedTransfer > 0 ? std::optional(moved / double(sizedTransfer)) : std::nullopt;
    }
};

/// How one rank behaves in the matched collectives of one operation.
struct Punctuality {
    int64_t calls = 0;
    int64_t timesLast = 0;
    Totals lateness; ///< How long it kept others waiting.
    Nanos waiting = 0;

    void add(const Punctuality& other);
};

struct CommSummary {
    struct Key {
        CommOp op;
        /// Sizes above 2^(n-1) and up to 2^n bytes; nothing where the size is unknown.
        std::optional<int> sizeClass;

        auto operator<=>(const Key&) const = default;
    };
    std::map<Key, CommStats> bySize;
    std::vector<std::array<Punctuality, kCommOpCount>> byRank;
    std::vector<std::array<Totals, kCommOpCount>> kernelsByRank;

    /// The operations that occur, by kernel time.
    std::vector<std::pair<CommOp, CommStats>> byOp() const;
    Punctuality punctuality(RankId rank) const;
};

/// Over each rank's `spans`. A call that lies partly outside counts with the part inside.
CommSummary summarizeComm(const Run& run, const std::vector<Spans>& spans);

} // namespace nsx
