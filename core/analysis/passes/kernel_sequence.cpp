#include "core/analysis/passes/kernel_sequence.h"

#include "core/analysis/thresholds.h"
#include "core/base/containers/groups.h"
#include "core/base/containers/search.h"

namespace nsx {

KernelSequence::KernelSequence(const Trace& trace, const NameTraits& traits, std::vector<RankId> ranks)
    : m_trace(trace), m_traits(traits), m_ranks(std::move(ranks)) {
    std::stable_sort(m_ranks.begin(), m_ranks.end(),
                     [&](RankId a, RankId b) { return trace.devices[a].ops.size() > trace.devices[b].ops.size(); });
    for (size_t rank = 0; rank < m_ranks.size(); ++rank)
        addKernels(uint16_t(rank), EventId(), EventId(trace.devices[m_ranks[rank]].ops.size()));
    if (m_ranks.size() > 1) {
        const auto launched = [&](const Kernel& kernel) { return trace.launchTime(*m_ops[kernel.rank], kernel.op); };
        std::stable_sort(m_kernels.begin(), m_kernels.end(),
                         [&](const Kernel& a, const Kernel& b) { return launched(a) < launched(b); });
    }
    markDirections();
}

KernelSequence::KernelSequence(const Trace& trace, const NameTraits& traits, RankId rank, EventId first, EventId last)
    : m_trace(trace), m_traits(traits), m_ranks({rank}) {
    addKernels(0, first, last);
    markDirections();
}

void KernelSequence::markDirections() {
    m_isBackwardClear = markThreads();
    if (!m_isBackwardClear && m_traits.isTraining())
        markBackwardPasses();
}

void KernelSequence::addKernels(uint16_t rank, EventId first, EventId last) {
    const Rank& device = m_trace.devices[m_ranks[rank]];
    const Operations& ops = device.ops;
    m_ops.push_back(&ops);
    const size_t before = m_kernels.size();
    m_kernels.resize(before + (last - first));
    Kernel* next = m_kernels.begin() + before;
    auto replay = std::partition_point(device.replays.begin(), device.replays.end(),
                                       [first](const GraphReplay& one) { return one.firstOp < first; });
    for (EventId op = first; op < last; ++op) {
        if (ops.isTransfer(op))
            continue;
        const bool startsReplay = replay != device.replays.end() && replay->firstOp == op;
        replay += startsReplay ? 1 : 0;
        *next++ = {op, rank, m_traits.hint(ops.name[op]), rank == 0, true, false, startsReplay};
    }
    m_kernels.truncate(size_t(next - m_kernels.begin()));
}

/// PyTorch runs the backward pass on threads of its own, and most of its kernels have the names of forward ones.
/// False where the threads do not tell.
bool KernelSequence::markThreads() {
    struct Launches {
        bool feedsLead = false;
        bool hasBackward = false;
        bool hasMatmul = false;
    };
    Groups<Launches> byThread;
    // Calls `visit(launches, kernels)` for each unbroken run of kernels that one thread has launched.
    const auto forEachRun = [&](const auto& visit) {
        const auto launcher = [this](size_t position) {
            const EventId op = m_kernels[position].op;
            return opsOf(position).launch[op] == kNone ? Index(kNone) : Index(opsOf(position).thread[op]);
        };
        for (size_t first = 0, last = 1; first < size(); first = last++) {
            const Index thread = launcher(first);
            while (last < size() && launcher(last) == thread)
                ++last;
            if (thread != kNone)
                visit(byThread[thread], std::span(m_kernels.begin() + first, last - first));
        }
    };
    forEachRun([](Launches& launches, std::span<const Kernel> kernels) {
        Launches seen = launches;
        for (const Kernel& kernel : kernels) {
            seen.feedsLead |= kernel.isOnLead;
            seen.hasBackward |= kernel.hint == Hint::Backward;
            seen.hasMatmul |= kernel.hint == Hint::Matmul;
        }
        launches = seen;
    });
    bool hasForwardThread = false;
    bool hasBackwardThread = false;
    for (const auto& [thread, launches] : byThread) {
        hasForwardThread |= launches.hasMatmul && !launches.hasBackward;
        hasBackwardThread |= launches.hasBackward;
        if (launches.feedsLead)
            m_threads.emplace_back(thread);
    }
    if (byThread.size() < 2)
        return false;
    forEachRun([&](const Launches& launches, std::span<Kernel> kernels) {
        for (Kernel& kernel : kernels) {
            kernel.isInStep = launches.feedsLead;
            if (hasForwardThread && launches.hasBackward && kernel.hint != Hint::Comm)
                kernel.hint = Hint::Backward;
        }
    });
    return hasForwardThread && hasBackwardThread;
}

/// On one thread, as in a graph. Between two kernels that are named as backward ones lies either part of a layer, which
/// may be recomputed, or a whole forward pass. That one has a loss, or many more matrix products.
void KernelSequence::markBackwardPasses() {
    struct Between {
        size_t first = 0;
        size_t last = 0; ///< After its last product or attention: what follows may be an unfused optimizer.
        size_t matmuls = 0;
        bool hasLoss = false;
        bool endsPass = false; ///< An optimizer, sampling or nothing follows it.
    };
    std::vector<Between> all(1);
    for (size_t position = 0; position < size(); ++position) {
        const Hint hint = m_kernels[position].hint;
        Between& open = all.back();
        if (hint == Hint::Matmul || hint == Hint::Attention || hint == Hint::Softmax)
            open.last = position + 1;
        open.matmuls += hint == Hint::Matmul ? 1 : 0;
        open.hasLoss |= hint == Hint::Loss;
        open.endsPass = hint == Hint::Update || hint == Hint::Sampling;
        m_isBackwardClear |= hint == Hint::Loss || hint == Hint::Update;
        if (hint == Hint::Backward || open.endsPass)
            all.push_back({position + 1, position + 1});
    }
    all.back().endsPass = true;
    // Until a forward pass is seen, as the capture may begin inside a backward one.
    Between forward = *std::max_element(all.begin(), all.end(), [](const Between& a, const Between& b) {
        return std::pair(a.hasLoss, a.matmuls) < std::pair(b.hasLoss, b.matmuls);
    });
    size_t sinceForward = 0;
    for (size_t i = 0; i < all.size(); ++i) {
        const Between& between = all[i];
        const bool isShort = 2 * between.matmuls <= forward.matmuls;
        sinceForward += between.matmuls;
        if (i > 0 && !all[i - 1].endsPass && !between.hasLoss && (isShort || (forward.hasLoss && !between.endsPass)) &&
            sinceForward <= thresholds::kMostBackwardProducts * forward.matmuls) {
            for (size_t position = between.first; position < between.last; ++position) {
                if (Hint& hint = m_kernels[position].hint; hint != Hint::Comm && hint != Hint::Graph)
                    hint = Hint::Backward;
            }
        } else if (between.hasLoss || (between.matmuls > 0 && (i > 0 || !isShort))) {
            // A loss in several pieces has little between them.
            const size_t matmuls = between.hasLoss && isShort ? forward.matmuls : between.matmuls;
            forward = {.matmuls = matmuls, .hasLoss = between.hasLoss};
            sinceForward = 0;
        }
    }
}

void KernelSequence::markSyncs() {
    std::vector<Nanos> syncs;
    for (const ThreadId thread : m_threads) {
        const Calls& calls = m_trace.threads[thread].calls;
        for (EventId call; call < calls.size(); ++call) {
            if (m_traits.callKind(calls.name[call]) == CallKind::Sync)
                syncs.push_back(calls.start[call]);
        }
    }
    // A copy to the host that has ended when its call returns has synchronized too.
    for (const RankId index : m_ranks) {
        const Rank& rank = m_trace.devices[index];
        const Operations& ops = rank.ops;
        for (EventId op; op < ops.size(); ++op) {
            if (ops.isTransfer(op) && ops.launch[op] != kNone && rank.transferOf(op).kind == CopyKind::DtoH &&
                m_trace.launchSpan(ops, op).end >= ops.end[op])
                syncs.push_back(m_trace.launchSpan(ops, op).start);
        }
    }
    std::sort(syncs.begin(), syncs.end());
    auto next = syncs.begin();
    for (size_t position = 0; position < size() && next != syncs.end(); ++position) {
        for (const Nanos launched = launchTime(position); next != syncs.end() && *next < launched; ++next)
            m_kernels[position].followsSync = true;
    }
}

uint32_t KernelSequence::graphAt(size_t position) const {
    const Kernel& kernel = m_kernels[position];
    const std::vector<GraphReplay>& replays = m_trace.devices[m_ranks[kernel.rank]].replays;
    return replays[countBefore(replays, [&](const GraphReplay& replay) { return replay.firstOp < kernel.op; })].graph;
}

} // namespace nsx
