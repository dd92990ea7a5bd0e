#include "core/analysis/comm/nvlink.h"

namespace nsx {
namespace {

void addSamples(const Counter* counter, const Spans& spans, const Spans& communicating, NvlinkUse::Direction& during,
                NvlinkUse::Direction& outside) {
    if (!counter)
        return;
    auto call = communicating.begin();
    for (const Span span : spans) {
        const Nanos* time = std::lower_bound(counter->time.begin(), counter->time.end(), span.start);
        for (; time != counter->time.end() && *time < span.end; ++time) {
            while (call != communicating.end() && call->end <= *time)
                ++call;
            NvlinkUse::Direction& side = call != communicating.end() && call->contains(*time) ? during : outside;
            const double value = counter->value[size_t(time - counter->time.begin())];
            ++side.samples;
            side.sum += value;
            side.peak = std::max(side.peak, value);
        }
    }
}

} // namespace

std::vector<NvlinkUse> nvlinkUse(const Run& run, const std::vector<Spans>& spans) {
    std::vector<NvlinkUse> uses;
    for (RankId index; index < run.trace.rankCount; ++index) {
        const Rank& rank = run.trace.devices[index];
        const Counter* received = run.trace.counterOf(rank, Counter::NvlinkRx);
        const Counter* sent = run.trace.counterOf(rank, Counter::NvlinkTx);
        if (!received && !sent)
            continue;
        Spans communicating;
        for (const CommCall& call : run.collectives.calls[index].list)
            appendSpan(communicating, rank.ops.workSpan(call.op));
        NvlinkUse& use = uses.emplace_back(NvlinkUse{index});
        addSamples(received, spans[index], communicating, use.during.received, use.outside.received);
        addSamples(sent, spans[index], communicating, use.during.sent, use.outside.sent);
    }
    return uses;
}

} // namespace nsx
