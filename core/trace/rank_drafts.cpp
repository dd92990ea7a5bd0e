#include "core/trace/rank_drafts.h"

namespace nsx {
namespace {

uint64_t rankKeyOf(const RankDrafts::Place& place) {
    return place.process << 24 | uint64_t(place.device);
}

} // namespace

RankDrafts::RankDrafts(QString path, NamePool& names, Sketch* sketch)
    : m_path(std::move(path)), m_sketch(sketch), m_graphName(names.intern("CUDA graph")) {
    for (int kind = 0; kind <= int(CopyKind::Memset); ++kind)
        m_transferNames.push_back(names.intern(transferName(CopyKind(kind))));
}

Q_ALWAYS_INLINE void RankDrafts::lookUp(const Place& place) {
    Index& slot = m_rankSlots[rankKeyOf(place)];
    if (slot == 0) [[unlikely]] {
        limits::requireAtMost(m_path, m_ranks.size() + 1, limits::kRanks, Message::tr("ranks"));
        m_ranks.push_back({.process = place.process, .rank = {.deviceId = place.device}});
        slot = Index(m_ranks.size());
    }
    RankDraft& draft = m_ranks[slot - 1];

    uint16_t& stream = draft.streamSlots[uint64_t(place.stream)];
    if (stream == 0) [[unlikely]] {
        limits::requireAtMost(m_path, draft.rank.streams.size() + 1, limits::kStreams,
                              Message::tr("streams in one rank"));
        draft.rank.streams.push_back(place.stream);
        stream = uint16_t(draft.rank.streams.size());
    }
    m_last = {rankKeyOf(place), place.stream, &draft, uint16_t(stream - 1)};
}

RankDraft& RankDrafts::add(const Place& place, OpKind kind, NameId name, Index detail) {
    if (rankKeyOf(place) != m_last.rankKey || place.stream != m_last.streamId || !m_last.draft)
        lookUp(place);
    RankDraft& draft = *m_last.draft;
    Operations& ops = draft.rank.ops;
    ops.append(place.span, name, ops.kind.slotFor(kind), ops.stream.slotFor(m_last.stream),
               ops.launch.slotFor(EventId(place.correlation)), ops.detail.slotFor(detail),
               ops.grid.slotFor(place.grid));
    draft.hasComputed |= kind <= OpKind::Graph;
    Sketch::follow(m_sketch, {Sketch::Owner::Gpu, place.process, place.device}, ops);
    return draft;
}

void RankDrafts::addGraphKernel(const Place& place, NameId name, Index detail, uint32_t graph) {
    uint32_t& largest = add(place, OpKind::GraphKernel, name, detail).graphByCorrelation[place.correlation];
    largest = std::max(largest, graph);
}

void RankDrafts::addGraph(const Place& place, uint32_t graph) {
    add(place, OpKind::Graph, m_graphName, kNone).graphByCorrelation[place.correlation] = graph;
}

void RankDrafts::addTransfer(const Place& place, Transfer transfer) {
    if (transfer.bytes < 0 || transfer.bytes > limits::kTransferBytes || m_bytes > limits::kTableSum)
        transfer.bytes = 0;
    m_bytes += transfer.bytes;
    const OpKind kind = transfer.kind == CopyKind::Memset ? OpKind::Memset : OpKind::Copy;
    Rank& rank = add(place, kind, m_transferNames[size_t(transfer.kind)], kNone).rank;
    rank.ops.detail.back() = Index(rank.transfers.size());
    rank.transfers.push_back(transfer);
}

std::vector<RankDraft> RankDrafts::take() {
    for (size_t i = 0; m_sketch && i < m_ranks.size(); ++i)
        m_sketch->add({Sketch::Owner::Gpu, m_ranks[i].process, m_ranks[i].rank.deviceId}, m_ranks[i].rank.ops);
    return std::move(m_ranks);
}

} // namespace nsx
