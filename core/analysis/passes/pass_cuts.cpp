#include "core/analysis/passes/pass_cuts.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"

namespace nsx {
namespace {

/// The positions, both included, at which a pass can begin.
struct Seam {
    size_t earliest = 0;
    size_t latest = 0;
    size_t gap = 0;
};

/// The gap between two passes begins as any layer ends, and ends as any layer begins. The seam is what lies between.
Seam seamIn(const Backbone& backbone, size_t gap) {
    const KernelSequence& sequence = backbone.sequence();
    const Seam whole = {backbone.gapStart(gap), gap < backbone.size() ? backbone.beat(gap) : sequence.size(), gap};
    Seam seam = whole;
    if (backbone.isOfLayers() && gap > 1) {
        for (size_t twin = backbone.gapStart(gap - 1);
             seam.earliest < whole.latest && sequence.symbol(seam.earliest) == sequence.symbol(twin); ++twin)
            ++seam.earliest;
    }
    if (backbone.isOfLayers() && gap + 1 < backbone.size()) {
        for (size_t twin = backbone.beat(gap + 1) - 1;
             seam.latest > whole.earliest && sequence.symbol(seam.latest - 1) == sequence.symbol(twin); --twin)
            --seam.latest;
    }
    if (seam.earliest > seam.latest)
        std::swap(seam.earliest, seam.latest);
    const auto closes = [](Hint hint) {
        return hint == Hint::Sampling || hint == Hint::Backward || hint == Hint::Update || hint == Hint::Loss;
    };
    size_t closed = gap > 0 ? whole.latest : seam.earliest;
    while (closed > seam.earliest && !closes(sequence[closed - 1].hint))
        --closed;
    if (closed == seam.earliest)
        return seam;
    // The model's first layers may run on another GPU.
    size_t latest = closed;
    while (latest < seam.latest && sequence[latest].hint != Hint::Attention && sequence[latest].hint != Hint::Softmax)
        ++latest;
    return {closed, latest, gap};
}

/// Chooses the same place in every seam, so that passes of one shape have the same kernels.
class Cutter {
public:
    Cutter(const Backbone& backbone, const std::vector<Seam>& seams)
        : m_backbone(backbone), m_sequence(backbone.sequence()) {
        for (const Seam seam : seams) {
            for (size_t position = seam.earliest; position <= seam.latest; ++position) {
                Totals& totals = m_merits[keyOf(position)];
                ++totals.count;
                totals.total += meritOf(position, seam.gap);
            }
        }
    }

    size_t cutIn(Seam seam) {
        size_t best = seam.earliest;
        Nanos most = -1;
        for (size_t position = seam.earliest; position <= seam.latest; ++position) {
            const Totals& totals = m_merits[keyOf(position)];
            // A wait for a request must fall between two steps.
            const Nanos gap = m_sequence.gapBefore(position);
            const bool isPause = gap > thresholds::kPauseBeforePrefill && m_sequence[position].followsSync;
            if (const Nanos merit = totals.total / totals.count + (isPause ? gap : 0); merit > most) {
                most = merit;
                best = position;
            }
        }
        return best;
    }

private:
    uint64_t keyOf(size_t position) const { return pairKey(m_sequence.name(position - 1), m_sequence.name(position)); }

    /// Whether a range begins there that holds more than the next layer.
    bool opensRange(size_t position, size_t gap) const {
        const Trace& trace = m_sequence.trace();
        const Nanos nextLayer = m_sequence.launchTime(m_backbone.beat(std::min(gap + 1, m_backbone.size() - 1)));
        RangeRef ref = trace.rangeOf(m_sequence.opsOf(position), m_sequence[position].op);
        for (; ref; ref.range = trace.threads[ref.thread].ranges.parent[ref.range]) {
            if (const Span span = trace.threads[ref.thread].ranges.span(ref.range); span.end > nextLayer)
                return span.start > m_sequence.launchTime(position - 1);
        }
        return false;
    }

    /// Experts gather their tokens, too.
    bool isInLayers(NameId name, size_t gap) const {
        for (size_t position = m_backbone.gapStart(gap - 1); gap > 1 && position < m_backbone.gapEnd(gap - 1);
             ++position) {
            if (m_sequence.name(position) == name)
                return true;
        }
        return false;
    }

    /// A synchronization counts most, then a range or a graph, an embedding, and an idle GPU.
    Nanos meritOf(size_t position, size_t gap) const {
        const KernelSequence::Kernel& kernel = m_sequence[position];
        const int signs = (kernel.followsSync ? 8 : 0) + (kernel.startsReplay || opensRange(position, gap) ? 4 : 0) +
                          (kernel.hint != Hint::Lookup                  ? 0
                           : isInLayers(m_sequence.name(position), gap) ? 1
                                                                        : 2);
        return signs * thresholds::kLongestStepGap +
               std::min(m_sequence.gapBefore(position), thresholds::kLongestStepGap);
    }

    const Backbone& m_backbone;
    const KernelSequence& m_sequence;
    Groups<Totals> m_merits;
};

/// `lead` is how many kernels a pass usually has before its first beat. Up to as many again may be a prefill's.
size_t startOf(const Backbone& backbone, size_t gap, size_t lead) {
    const KernelSequence& sequence = backbone.sequence();
    size_t start = seamIn(backbone, gap).latest;
    for (; start > backbone.gapStart(gap) && sequence.gapBefore(start) < thresholds::kPause; --start) {
        const size_t taken = backbone.beat(gap) - start;
        if (taken >= 2 * lead ||
            (taken >= lead && (sequence[start - 1].hint == Hint::Fill || sequence[start].followsSync)))
            break;
    }
    return start;
}

/// `tail` is how many it has after its last. Up to as many again may be further experts'.
size_t endOf(const Backbone& backbone, size_t gap, size_t tail) {
    const KernelSequence& sequence = backbone.sequence();
    const Seam seam = seamIn(backbone, gap);
    size_t end = seam.earliest;
    for (; end < seam.latest && sequence.gapBefore(end) < thresholds::kPause; ++end) {
        const size_t taken = end - backbone.gapStart(gap);
        if (taken >= tail && (taken >= 2 * tail || gap < backbone.size() || sequence[end].followsSync))
            break;
    }
    return end;
}

bool isNewModel(const Backbone& backbone, const std::vector<PassGroup>& groups, size_t i) {
    if (!backbone.isOfLayers() || i < 2 || i + 1 >= groups.size() || areAlike(groups[i].depth, groups[i - 1].depth))
        return false;
    return groups[i - 2].depth == groups[i - 1].depth && groups[i].depth == groups[i + 1].depth;
}

} // namespace

std::vector<PassKernels> cutPasses(const Backbone& backbone, const std::vector<PassGroup>& groups) {
    if (groups.empty())
        return {};
    std::vector<Seam> seams;
    for (size_t i = 1; i < groups.size(); ++i)
        seams.push_back(seamIn(backbone, groups[i].stretch.first));
    Cutter cutter(backbone, seams);
    std::vector<PassKernels> cut(groups.size());
    std::vector<double> leads;
    std::vector<double> tails;
    for (size_t i = 1; i < groups.size(); ++i) {
        const size_t gap = groups[i].stretch.first;
        cut[i - 1].last = cut[i].first = cutter.cutIn(seams[i - 1]);
        leads.push_back(double(backbone.beat(gap) - cut[i].first));
        tails.push_back(double(cut[i].first - backbone.gapStart(gap)));
    }
    const size_t all = backbone.sequence().size();
    cut.front().first = startOf(backbone, groups.front().stretch.first, leads.empty() ? all : size_t(medianOf(leads)));
    for (size_t i = 1; i < groups.size(); ++i) {
        if (!isNewModel(backbone, groups, i))
            continue;
        const size_t gap = groups[i].stretch.first;
        cut[i - 1].last = endOf(backbone, gap, size_t(tails[i - 2]));
        cut[i].first = std::max(cut[i - 1].last, startOf(backbone, gap, size_t(leads[i])));
        cut[i].opensPhase = true;
    }
    const size_t lastGap = groups.back().stretch.last;
    const size_t left = backbone.gapEnd(lastGap) - backbone.gapStart(lastGap);
    cut.back().last = endOf(backbone, lastGap, tails.empty() ? left : size_t(tails.back()));
    const size_t shortest = tails.empty() ? 0 : size_t(*std::min_element(tails.begin(), tails.end()));
    if (2 * left < shortest && thresholds::kCutOffOneIn * (shortest - left) > cut.back().last - cut.back().first)
        cut.pop_back();
    return cut;
}

} // namespace nsx
