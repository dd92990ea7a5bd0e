#include "core/analysis/steps/range_meanings.h"

#include "core/base/parallel.h"

namespace nsx {
namespace {

bool liesIn(const Spans& spans, const StepDraft& draft) {
    return 2 * overlapWith(spans, draft.label) > draft.label.length();
}

} // namespace

RangeMeanings::RangeMeanings(const Run& run) : m_run(run), m_families(run.traits.families().size()) {
    parallelForMany(m_families.size(), [&](size_t i) {
        if (i != kNoFamily)
            m_families[i] = Engines::builtIn().traitsOf(run.traits.families().text(FamilyId(i)));
    });
}

Spans RangeMeanings::spansOf(const Rank& rank, bool Engines::FamilyTraits::*says) const {
    std::vector<Span> spans;
    for (const ThreadId thread : m_run.trace.processes[rank.process].threads) {
        const Ranges& ranges = m_run.trace.threads[thread].ranges;
        // A tokenizer's thread may well have a range named "decode".
        for (EventId range; range < ranges.size() && !m_run.trace.threads[thread].calls.empty(); ++range) {
            if ((*this)[m_run.traits.family(ranges.name[range])].*says)
                spans.push_back(ranges.span(range));
        }
    }
    return unionOf(std::move(spans));
}

void RangeMeanings::markWarmup(const Rank& rank, StepDrafts& drafts) const {
    const Spans warmup = spansOf(rank, &Engines::FamilyTraits::saysWarmup);
    for (size_t i = 0; i < drafts.size() && !warmup.empty(); ++i) {
        drafts[i].isNamedWarmup = liesIn(warmup, drafts[i]);
        if (i == 0 || drafts[i].isNamedWarmup || drafts[i - 1].label.end > drafts[i].label.start)
            continue;
        drafts[i].followsBreak |= overlapWith(warmup, {drafts[i - 1].label.end, drafts[i].label.start}) > 0;
    }
}

void RangeMeanings::classify(const Rank& rank, StepDrafts& drafts) const {
    const Spans prefills = spansOf(rank, &Engines::FamilyTraits::saysPrefill);
    const Spans decodes = spansOf(rank, &Engines::FamilyTraits::saysDecode);
    for (StepDraft& draft : drafts) {
        if (const bool isPrefill = liesIn(prefills, draft); isPrefill != liesIn(decodes, draft))
            draft.work.kind = isPrefill ? StepClass::Prefill : StepClass::Decode;
    }
}

} // namespace nsx
