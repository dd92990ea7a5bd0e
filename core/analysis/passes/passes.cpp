#include "core/analysis/passes/passes.h"

#include "core/analysis/stats/statistics.h"
#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

std::vector<Stretch> splitAt(Stretch stretch, const std::vector<size_t>& gaps) {
    std::vector<Stretch> pieces;
    for (const size_t gap : gaps) {
        if (gap > stretch.first && gap < stretch.last)
            pieces.push_back({std::exchange(stretch.first, gap), gap});
    }
    pieces.push_back(stretch);
    return pieces;
}

size_t usualBeats(const std::vector<Stretch>& pieces) {
    std::vector<double> beats(pieces.size());
    std::transform(pieces.begin(), pieces.end(), beats.begin(), [](Stretch piece) { return double(piece.beats()); });
    return size_t(medianOf(std::move(beats)));
}

/// A piece far longer than the rest may hold passes with marks of their own: another size, or an evaluation.
std::vector<Stretch> splitLongPieces(const Backbone& backbone, const std::vector<Stretch>& pieces, size_t usual) {
    // Each round reads a long piece again, and finds one more size in it.
    constexpr size_t kMostReadings = 24;
    size_t beatsLeft = kMostReadings * backbone.size();
    std::vector<Stretch> done;
    std::vector<std::pair<Stretch, size_t>> pending;
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece)
        pending.emplace_back(*piece, usual);
    while (!pending.empty()) {
        const auto [piece, beats] = pending.back();
        pending.pop_back();
        Rhythm rhythm;
        if (2 * piece.beats() > 3 * beats && piece.beats() <= beatsLeft) {
            beatsLeft -= piece.beats();
            rhythm = findRhythm(backbone, piece, thresholds::kSureSigns);
        }
        const std::vector<Stretch> parts = splitAt(piece, rhythm.gaps);
        for (auto part = parts.rbegin(); parts.size() > 1 && part != parts.rend(); ++part)
            pending.emplace_back(*part, rhythm.beats);
        if (parts.size() == 1)
            done.push_back(piece);
    }
    return done;
}

} // namespace

Passes findPasses(const Backbone& backbone) {
    const Stretch whole = {0, backbone.size()};
    std::vector<size_t> ends;
    bool isSampled = false;
    for (size_t gap = 1; gap < backbone.size(); ++gap) {
        const bool samples = backbone.gapHolds(gap, Hint::Sampling);
        isSampled |= samples;
        if (samples || backbone.gapHolds(gap, Hint::Backward) || backbone.gapHolds(gap, Hint::Update))
            ends.push_back(gap);
    }
    const std::vector<Stretch> ended = splitAt(whole, ends);
    const auto single = size_t(std::count_if(ended.begin(), ended.end(), [](Stretch s) { return s.beats() == 1; }));
    // An argmax after each layer is a router's, unless the model has only one layer.
    const bool isInEachLayer = backbone.isOfLayers() && 4 * single > 3 * backbone.size();
    if (!ends.empty() && !isInEachLayer)
        return {splitLongPieces(backbone, ended, ended.size() < thresholds::kFewestSteps ? 0 : usualBeats(ended)),
                backbone.isOfLayers() || isSampled || backbone.sequence().isBackwardClear()};

    const Rhythm rhythm = findRhythm(backbone, whole, isInEachLayer ? thresholds::kSureSigns : 0);
    if (!rhythm.gaps.empty())
        return {splitLongPieces(backbone, splitAt(whole, rhythm.gaps), rhythm.beats),
                rhythm.signs >= thresholds::kSureSigns};
    if (isInEachLayer)
        return {ended};
    return backbone.isOfLayers() ? Passes{{whole}} : Passes();
}

} // namespace nsx
