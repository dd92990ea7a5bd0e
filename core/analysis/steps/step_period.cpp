#include "core/analysis/steps/step_period.h"

#include "core/analysis/thresholds.h"
#include "core/base/format.h"

namespace nsx {
namespace {

using Stretch = KernelSequence::Stretch;

size_t mostCommon(const Groups<int64_t>& counts) {
    return counts.empty() ? 0 : size_t(counts.largest().front()->key);
}

struct Replay {
    size_t position;
    uint32_t graph;
};

/// Piecewise graphs replay once a layer, so a step is a cycle of ids; each batch size has a cycle of its own. The graph
/// that follows a synchronization, or else the longest gap, starts it.
Groups<bool> cycleStarters(const KernelSequence& sequence, const std::vector<Replay>& replays, size_t cycle) {
    Groups<std::pair<double, int64_t>> leadIn;
    for (size_t i = 1; i < replays.size(); ++i) {
        const Operations& ops = sequence.rank().ops;
        const size_t from = replays[i - 1].position;
        const size_t to = replays[i].position;
        const Nanos idle = ops.start[sequence.op(to)] - ops.start[sequence.op(from)] - sequence.time(from, to);
        auto& [sum, count] = leadIn[replays[i].graph];
        sum += double(idle + (sequence.hasSync(from, to) ? kSecond : 0));
        ++count;
    }
    const auto meanLeadIn = [&](const Replay& replay) {
        return ratio(leadIn[replay.graph].first, double(leadIn[replay.graph].second));
    };
    Groups<bool> isStarter;
    for (size_t i = 0; i + cycle <= replays.size(); ++i) {
        const auto first = replays.begin() + ptrdiff_t(i);
        const auto last = first + ptrdiff_t(cycle);
        if (isStarter.find(first->graph) ||
            std::any_of(first, last, [&](const Replay& r) { return isStarter.find(r.graph); }))
            continue;
        const auto starter =
            std::max_element(first, last, [&](auto& a, auto& b) { return meanLeadIn(a) < meanLeadIn(b); });
        std::for_each(first, last,
                      [&](const Replay& replay) { isStarter[replay.graph] = replay.graph == starter->graph; });
    }
    return isStarter;
}

StepPeriod periodOfGraphs(const KernelSequence& sequence, const Stretch& stretch) {
    std::vector<Replay> replays;
    for (const GraphReplay& replay : sequence.rank().replays) {
        if (const size_t position = sequence.positionOf(replay.firstOp); position >= stretch.startUpEnd)
            replays.push_back({position, replay.graph});
    }
    Groups<size_t> lastSeen;
    Groups<int64_t> distances;
    for (size_t i = 0; i < replays.size(); ++i) {
        if (const size_t before = std::exchange(lastSeen[replays[i].graph], i + 1); before > 0)
            ++distances[i + 1 - before];
    }
    const size_t cycle = mostCommon(distances);
    if (cycle == 0)
        return {};
    Groups<bool> isStarter = cycleStarters(sequence, replays, cycle);
    StepPeriod period;
    Groups<int64_t> lengths;
    for (const Replay& replay : replays) {
        if (!isStarter[replay.graph])
            continue;
        if (!period.anchors.empty())
            ++lengths[replay.position - period.anchors.back()];
        period.anchors.push_back(replay.position);
    }
    period.length = mostCommon(lengths);
    return period;
}

/// The segments between one mark and its next occurrence.
struct Segments {
    int64_t count = 0;
    int64_t withSync = 0;
    Nanos time = 0;

    void add(const Segments& other) {
        count += other.count;
        withSync += other.withSync;
        time += other.time;
    }
};

struct Candidate {
    NameId mark = kNoName;
    size_t length = 0;
    Segments usual;
    int64_t allCount = 0;

    bool holdsSync() const { return 100 * usual.withSync >= thresholds::kRepeatsWithSyncPercent * usual.count; }
    bool isRegular() const { return 100 * usual.count >= thresholds::kRegularRepeatsPercent * allCount; }
};

/// Stands for "the first kernel after a synchronization", which marks a step where no kernel runs just once in it.
constexpr NameId kAfterSync = kNoName;

bool isMark(const KernelSequence& sequence, size_t position, NameId mark) {
    return mark == kAfterSync ? position > 0 && sequence.hasSync(position - 1, position)
                              : sequence.name(position) == mark;
}

Candidate usualLength(NameId mark, const Groups<Segments>& byLength) {
    constexpr size_t kTried = 8;
    Candidate best = {mark};
    for (const auto* centre : byLength.largest([](const Segments& segments) { return segments.time; }, kTried)) {
        Candidate candidate = {mark, size_t(centre->key)};
        for (const auto& [length, segments] : byLength) {
            candidate.allCount += segments.count;
            if (StepPeriod::isAbout(size_t(length), candidate.length))
                candidate.usual.add(segments);
        }
        const int64_t fewest = candidate.holdsSync() ? thresholds::kFewestRepeats - 1 : thresholds::kFewestRepeats;
        if (candidate.usual.count >= fewest && candidate.usual.time > best.usual.time)
            best = candidate;
    }
    return best;
}

/// The marks whose usual segment covers most of the stretch's kernel time.
std::vector<Candidate> findCandidates(const KernelSequence& sequence, const Stretch& stretch) {
    Groups<size_t> lastSeen;
    Groups<Segments> segments;
    for (size_t position = stretch.first; position < stretch.last; ++position) {
        const auto see = [&](NameId mark) {
            if (const size_t after = std::exchange(lastSeen[mark], position + 1); after > 0)
                segments[pairKey(mark, uint32_t(position + 1 - after))].add(
                    {1, sequence.hasSync(after - 1, position) ? 1 : 0, sequence.time(after - 1, position)});
        };
        see(sequence.name(position));
        if (isMark(sequence, position, kAfterSync))
            see(kAfterSync);
    }
    Groups<Groups<Segments>> byMark;
    for (const auto& [key, value] : segments)
        byMark[highOf(key)][lowOf(key)] = value;
    std::vector<Candidate> candidates;
    for (const auto& [mark, byLength] : byMark) {
        const Candidate candidate = usualLength(NameId(mark), byLength);
        if (candidate.usual.count > 0 && candidate.usual.time >= sequence.time(stretch.first, stretch.last) / 2)
            candidates.push_back(candidate);
    }
    return candidates;
}

/// Layers, steps and requests all repeat. The step is the shortest period that nearly always holds a synchronization,
/// else the longest.
std::optional<Candidate> chooseCandidate(std::vector<Candidate> candidates) {
    const auto keepIfAny = [&](const auto& isPreferred) {
        if (std::any_of(candidates.begin(), candidates.end(), isPreferred))
            std::erase_if(candidates, std::not_fn(isPreferred));
    };
    if (candidates.empty())
        return std::nullopt;
    keepIfAny([](const Candidate& c) { return c.holdsSync(); });
    keepIfAny([](const Candidate& c) { return c.isRegular(); });
    const auto [shortest, longest] =
        std::minmax_element(candidates.begin(), candidates.end(),
                            [](const Candidate& a, const Candidate& b) { return a.length < b.length; });
    const size_t length = shortest->holdsSync() ? shortest->length : longest->length;
    keepIfAny([length](const Candidate& c) {
        return 100 * (std::max(c.length, length) - std::min(c.length, length)) <=
               thresholds::kSamePeriodPercent * length;
    });
    keepIfAny([](const Candidate& c) { return c.mark != kAfterSync; });
    return *std::max_element(candidates.begin(), candidates.end(),
                             [](const Candidate& a, const Candidate& b) { return a.usual.time < b.usual.time; });
}

StepPeriod periodOfKernels(const KernelSequence& sequence, const Stretch& stretch) {
    const std::optional<Candidate> chosen = chooseCandidate(findCandidates(sequence, stretch));
    if (!chosen)
        return {};
    std::vector<size_t> marks;
    for (size_t position = stretch.startUpEnd; position < sequence.size(); ++position) {
        if (isMark(sequence, position, chosen->mark))
            marks.push_back(position);
    }
    StepPeriod period = {.length = chosen->length};
    for (size_t i = 0; i < marks.size(); ++i) {
        const bool startsUsual = i + 1 < marks.size() && StepPeriod::isAbout(marks[i + 1] - marks[i], period.length);
        const bool endsUsual = i > 0 && StepPeriod::isAbout(marks[i] - marks[i - 1], period.length);
        if (startsUsual || (endsUsual && chosen->isRegular()))
            period.anchors.push_back(marks[i]);
    }
    return period;
}

} // namespace

StepPeriod findStepPeriod(const KernelSequence& sequence) {
    const Stretch stretch = sequence.mainStretch();
    Nanos inGraphs = 0;
    for (size_t position = stretch.first; position < stretch.last && !sequence.rank().replays.empty(); ++position)
        inGraphs += sequence.isInGraph(position) ? sequence.time(position, position + 1) : 0;
    if (inGraphs > sequence.time(stretch.first, stretch.last) / thresholds::kGraphStepsOneIn) {
        if (StepPeriod period = periodOfGraphs(sequence, stretch);
            int64_t(period.anchors.size()) >= thresholds::kFewestRepeats)
            return period;
    }
    return periodOfKernels(sequence, stretch);
}

} // namespace nsx
