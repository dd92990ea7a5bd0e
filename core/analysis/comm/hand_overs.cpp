#include "core/analysis/comm/hand_overs.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/search.h"

namespace nsx {
namespace {

constexpr Nanos kSlack = thresholds::kSendReceiveSlack;

/// Each cluster of the sorted `differences` that is large enough to tell.
std::vector<HandOvers::Match> clustersOf(const std::vector<Nanos>& differences) {
    std::vector<HandOvers::Match> clusters;
    for (size_t first = 0, last = 0; first < differences.size(); first = last) {
        for (++last; last < differences.size() && differences[last] - differences[last - 1] <= kSlack / 2;)
            ++last;
        HandOvers::Match cluster = {.shift = differences[(first + last) / 2], .calls = last - first};
        for (size_t i = first; i < last; ++i)
            cluster.scatter += double(std::abs(differences[i] - cluster.shift)) / double(cluster.calls);
        if (cluster.calls >= thresholds::kFewestClockCalls && cluster.scatter < kSlack)
            clusters.push_back(cluster);
    }
    return clusters;
}

} // namespace

bool HandOvers::Ending::isClosed() const {
    return longest > 2 * shortest + kSlack;
}

HandOvers::Ending HandOvers::Ending::with(const Ending& other) const {
    return {time, std::min(shortest, other.shortest), std::max(longest, other.longest)};
}

HandOvers::Endings HandOvers::openAmong(Endings endings) {
    std::sort(endings.begin(), endings.end(), [](const Ending& a, const Ending& b) { return a.time < b.time; });
    Endings joined;
    for (const Ending& ending : endings) {
        if (!joined.empty() && ending.time - joined.back().time <= kSlack)
            joined.back() = joined.back().with(ending);
        else
            joined.push_back(ending);
    }
    std::erase_if(joined, std::mem_fn(&Ending::isClosed));
    return joined;
}

HandOvers::HandOvers(const Trace& trace, const std::vector<const Channel*>& channels) : m_open(trace.files.size()) {
    for (const Channel* channel : channels) {
        Endings& own = m_open[trace.fileOf(trace.devices[channel->rank])];
        for (size_t i = 0; i < channel->size(); ++i)
            own.push_back({channel->span(i).end, channel->span(i).length(), channel->span(i).length()});
    }
    Endings all;
    for (Endings& own : m_open) {
        own = openAmong(std::move(own));
        all.insert(all.end(), own.begin(), own.end());
    }
    const Endings unmet = openAmong(std::move(all));
    const auto isMet = [&](const Ending& own) {
        const size_t at = countBefore(unmet, [&](const Ending& other) { return other.time < own.time - kSlack; });
        return at == unmet.size() || unmet[at].time > own.time;
    };
    for (const Endings& own : m_open) {
        const auto met = size_t(std::count_if(own.begin(), own.end(), isMet));
        m_meetsOthers.push_back(met > 0 && 100 * met >= thresholds::kOverlappingCallsPercent * own.size());
    }
}

std::optional<HandOvers::Match> HandOvers::match(Index file) const {
    constexpr size_t kSample = 128;
    constexpr size_t kReach = 32;
    const Endings& own = m_open[file];
    std::vector<Nanos> differences;
    for (size_t i = 0; i < own.size(); i += (own.size() / kSample) | 1) {
        const size_t at = countBefore(m_placed, [&](const Ending& other) { return other.time < own[i].time; });
        for (size_t j = at - std::min(at, kReach); j < std::min(at + kReach, m_placed.size()); ++j) {
            const Nanos difference = m_placed[j].time - own[i].time;
            if (std::abs(difference) <= thresholds::kSynchronizedClocks && own[i].with(m_placed[j]).isClosed())
                differences.push_back(difference);
        }
    }
    std::sort(differences.begin(), differences.end());
    std::vector<Match> clusters = clustersOf(differences);
    // Shifts that are whole steps apart all fit.
    std::sort(clusters.begin(), clusters.end(), [](auto& a, auto& b) { return std::abs(a.shift) < std::abs(b.shift); });
    std::optional<Match> best;
    for (const Match& cluster : clusters) {
        if (!best || cluster.scatter < best->scatter / thresholds::kBetterFitFactor)
            best = cluster;
    }
    return best;
}

void HandOvers::place(Index file, Nanos shift) {
    m_hasMoved |= std::abs(shift) > kSlack;
    for (const Ending& ending : m_open[file])
        m_placed.push_back({ending.time + shift, ending.shortest, ending.longest});
    m_placed = openAmong(std::move(m_placed));
}

} // namespace nsx
