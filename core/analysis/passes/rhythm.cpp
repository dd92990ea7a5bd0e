#include "core/analysis/passes/rhythm.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"
#include "core/base/containers/search.h"

#include <bitset>

namespace nsx {
namespace {

/// What a mark says of the rhythm that it keeps. Of a rhythm's marks, the earliest in this order places it.
enum Sign : uint8_t {
    Sync,
    Range,
    GraphReplay,
    Embedding,
    Head,
    Handover,
    Nothing,
    OtherAttention,
    Router,
    Mlp,
    SignCount
};

/// Anything whose occurrences may mark where passes end: a kernel's name, its name and grid, or an event on the host.
struct Mark {
    enum Kind : uint8_t { Name, Symbol, AnySync, AnyReplay, OtherGpu, OneGraph, Family };
    uint64_t key;
    Sign sign;

    Mark(Kind kind, uint64_t id, Sign says) : key(uint64_t(kind) << 56 | id), sign(says) {}
};

Sign signOf(const Backbone& backbone, size_t position, bool isBeat) {
    const KernelSequence::Kernel& kernel = backbone.sequence()[position];
    if (kernel.hint == Hint::Lookup)
        return Embedding;
    if (!backbone.isOfLayers())
        return Nothing;
    const Part category = backbone.sequence().traits().category(backbone.sequence().name(position));
    if (kernel.hint == Hint::Matmul)
        return category == Part::Convolution ? Embedding : Head;
    return isBeat                         ? OtherAttention
           : kernel.hint == Hint::Routing ? Router
           : category == Part::Activation ? Mlp
                                          : Nothing;
}

/// Calls `visit(mark, gap)` for the ranges that hold more than a layer, with the gap in which each begins.
template <typename Visit>
void forEachRangeMark(const Backbone& backbone, Stretch stretch, const Visit& visit) {
    const KernelSequence& sequence = backbone.sequence();
    std::vector<Nanos> launches;
    for (size_t beat = stretch.first; beat < stretch.last; ++beat)
        launches.push_back(
            std::max(sequence.launchTime(backbone.beat(beat)), launches.empty() ? kAllTime.start : launches.back()));
    const Nanos from = stretch.first == 0 ? kAllTime.start : sequence.launchTime(backbone.beat(stretch.first - 1));
    const size_t fewest = backbone.isOfLayers() || !sequence[backbone.beat(stretch.first)].startsReplay ? 2 : 1;
    std::vector<std::pair<size_t, FamilyId>> found;
    for (const ThreadId thread : sequence.threads()) {
        const Ranges& ranges = sequence.trace().threads[thread].ranges;
        size_t next = 0;
        ranges.forEachIn({{std::min(from, launches.back()), launches.back()}}, [&](EventId range) {
            next = gallop(launches, next, [&](Nanos launch) { return launch < ranges.start[range]; });
            if (next + fewest <= launches.size() && launches[next + fewest - 1] < ranges.end[range])
                found.emplace_back(stretch.first + next, sequence.traits().family(ranges.name[range]));
        });
    }
    // Threads may take turns.
    std::sort(found.begin(), found.end());
    for (const auto& [gap, family] : found)
        visit(Mark(Mark::Family, family, Range), gap);
}

/// Calls `visit(mark, gap)` for every occurrence, in order for each mark.
template <typename Visit>
void forEachMark(const Backbone& backbone, Stretch stretch, const Visit& visit) {
    const KernelSequence& sequence = backbone.sequence();
    for (size_t gap = stretch.first; gap <= stretch.last; ++gap) {
        for (size_t position = backbone.gapStart(gap); position < backbone.gapEnd(gap); ++position) {
            const KernelSequence::Kernel& kernel = sequence[position];
            if (kernel.followsSync)
                visit(Mark(Mark::AnySync, 0, Sync), gap);
            if (!kernel.isInStep || kernel.hint == Hint::Backward)
                continue;
            if (!kernel.isOnLead)
                visit(Mark(Mark::OtherGpu, 0, Handover), gap);
            if (kernel.startsReplay) {
                visit(Mark(Mark::AnyReplay, 0, GraphReplay), gap);
                visit(Mark(Mark::OneGraph, sequence.graphAt(position), GraphReplay), gap);
            }
            const bool isBeat = gap < backbone.size() && position == backbone.beat(gap);
            // Collectives run beside the layers, at a pace of their own.
            if (kernel.hint == Hint::Comm && !isBeat)
                continue;
            const Sign sign = signOf(backbone, position, isBeat);
            visit(Mark(Mark::Name, sequence.name(position), sign), gap);
            visit(Mark(Mark::Symbol, sequence.symbol(position), sign), gap);
        }
    }
    forEachRangeMark(backbone, stretch, visit);
}

/// How regularly one mark occurs. A train is a run of distances that are alike.
struct Occurrences {
    struct Train {
        Index distance = 0;
        Index count = 0;
        Index beats = 0;
    };
    Index firstGap = kNone;
    Index lastGap = 0;
    Train train;
    Train longest;
    Index regularBeats = 0; ///< In trains of two distances or more.
    Sign sign = Nothing;

    void see(Index gap) {
        if (firstGap == kNone)
            firstGap = lastGap = gap;
        if (gap <= lastGap)
            return;
        const Index distance = gap - std::exchange(lastGap, gap);
        if (!areAlike(distance, train.distance))
            train = {};
        regularBeats += train.count == 0 ? 0 : train.count == 1 ? train.beats + distance : distance;
        train = {distance, train.count + 1, train.beats + distance};
        if (std::pair(train.count > 1, train.beats) > std::pair(longest.count > 1, longest.beats))
            longest = train;
    }
    /// Two occurrences are all that two passes give.
    Index covered() const { return longest.beats == lastGap - firstGap ? longest.beats : regularBeats; }
    bool isRegular() const { return 2 * covered() > lastGap - firstGap; }
};

/// The marks that keep one rhythm.
struct Level {
    std::bitset<SignCount> signs;
    std::vector<const Groups<Occurrences>::Entry*> marks;
    Index repeats = 0;
    Index covered = 0;

    /// Models whose layers are of two kinds repeat them in groups, which must not pass for the model.
    bool isGroupOfLayers(size_t beats) const {
        return (signs[OtherAttention] && beats <= thresholds::kLargestLayerGroup) ||
               (signs[Router] && 2 * beats <= thresholds::kLargestLayerGroup) || (signs[Mlp] && beats == 2);
    }
    int weight(size_t beats) const {
        const int count =
            signs[Sync] + signs[Range] + signs[Embedding] + signs[GraphReplay] + signs[Head] + signs[Handover];
        return isGroupOfLayers(beats) ? count - thresholds::kSureSigns : count;
    }
    /// The host may wrap and await every few layers, with no kernel of their own between them.
    bool isOnlyOnHost() const { return !signs[Embedding] && !signs[Head] && !signs[GraphReplay] && !signs[Handover]; }
    bool hasBothEnds() const { return signs[Embedding] && signs[Head]; }
    uint64_t placingMark() const {
        const auto order = [&](const auto* mark) {
            return std::tuple(4 * mark->value.covered() < 3 * covered, mark->value.sign, mark->value.firstGap);
        };
        return (*std::min_element(marks.begin(), marks.end(), [&](auto* a, auto* b) { return order(a) < order(b); }))
            ->key;
    }
};

Groups<Level> levelsOf(const Groups<Occurrences>& marks, Stretch stretch, size_t shortest) {
    Groups<Level> levels;
    for (const auto& entry : marks) {
        const Occurrences& mark = entry.value;
        const size_t beats = mark.longest.distance;
        if (beats < shortest || beats >= stretch.beats() || !mark.isRegular() ||
            thresholds::kRhythmOneIn * mark.covered() < stretch.beats())
            continue;
        // Among the many shapes of a model's experts, some recur a few times by chance. Passes fill their stretch.
        if (mark.longest.count < thresholds::kFewestRepeats &&
            ((mark.firstGap - stretch.first) % beats != 0 || stretch.beats() % beats != 0) && mark.sign != Sync &&
            mark.sign != Range)
            continue;
        Level& level = levels[beats];
        level.signs.set(mark.sign);
        level.marks.push_back(&entry);
        level.repeats = std::max(level.repeats, mark.longest.count);
        level.covered = std::max(level.covered, mark.covered());
    }
    return levels;
}

/// The occurrences that bound a regular distance. A first pass, say, synchronizes in its layers too.
std::vector<size_t> regularGaps(const std::vector<size_t>& all, size_t beats) {
    const auto distance = [&](size_t i) { return i > 0 && i < all.size() ? all[i] - all[i - 1] : 0; };
    const auto isRegular = [&](size_t i) {
        return areAlike(distance(i), beats) ||
               (distance(i) > 1 && (areAlike(distance(i), distance(i - 1)) || areAlike(distance(i), distance(i + 1))));
    };
    std::vector<size_t> gaps;
    for (size_t i = 0; i < all.size(); ++i) {
        if (isRegular(i) || isRegular(i + 1))
            gaps.push_back(all[i]);
    }
    return gaps;
}

} // namespace

bool areAlike(size_t beats, size_t otherBeats) {
    const auto [fewer, more] = std::minmax(beats, otherBeats);
    return more - fewer <= fewer / thresholds::kDepthDriftOneIn;
}

Rhythm findRhythm(const Backbone& backbone, Stretch stretch, int fewestSigns) {
    if (stretch.beats() < 2)
        return {};
    Groups<Occurrences> marks;
    forEachMark(backbone, stretch, [&](Mark mark, size_t gap) {
        Occurrences& occurrences = marks[mark.key];
        occurrences.sign = mark.sign;
        occurrences.see(Index(gap));
    });

    Rhythm best;
    const Level* bestLevel = nullptr;
    const Groups<Level> levels = levelsOf(marks, stretch, backbone.isOfLayers() || fewestSigns > 0 ? 2 : 1);
    for (const auto& [beats, level] : levels) {
        const int signs = level.weight(beats);
        const bool isSure = signs >= thresholds::kSureSigns;
        if (signs < (level.isGroupOfLayers(beats) ? std::max(1, fewestSigns) : fewestSigns) ||
            (!isSure && level.repeats < thresholds::kFewestRepeats))
            continue;
        const auto winsTie = [&, &own = level, isShorter = beats < best.beats] {
            const auto [inner, outer] = isShorter ? std::pair(&own, bestLevel) : std::pair(bestLevel, &own);
            // Around sure passes lie requests; inside doubtful ones, layers.
            return isShorter == (isSure && !(inner->isOnlyOnHost() && outer->hasBothEnds()));
        };
        if (!bestLevel || signs > best.signs || (signs == best.signs && winsTie())) {
            best = {.beats = beats, .signs = signs};
            bestLevel = &level;
        }
    }
    if (!bestLevel)
        return best;
    const uint64_t placingMark = bestLevel->placingMark();
    std::vector<size_t> all;
    forEachMark(backbone, stretch, [&](Mark mark, size_t gap) {
        if (mark.key == placingMark && (all.empty() || gap > all.back()))
            all.push_back(gap);
    });
    best.gaps = regularGaps(all, best.beats);
    return best;
}

} // namespace nsx
