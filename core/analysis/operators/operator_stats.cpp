#include "core/analysis/operators/operator_stats.h"

#include <map>

namespace nsx {
namespace {

class OperatorCounter {
public:
    OperatorCounter(const Trace& trace, bool isByShape) : m_trace(trace), m_isByShape(isByShape) {
        for (NameId name; name < trace.names.size(); ++name)
            addName(name);
    }

    std::vector<OperatorStats> count(const Spans& spans) {
        if (m_rows.empty())
            return {};
        By<ThreadId, std::vector<std::vector<Nanos>>> launched(m_trace.threads.size());
        for (const Rank& rank : m_trace.devices) {
            for (EventId op; op < rank.ops.size(); ++op) {
                if (const RangeRef ref = m_trace.operatorOf(rank.ops, op)) {
                    launched[ref.thread].resize(m_trace.operatorsOf(ref.thread).size());
                    launched[ref.thread][ref.range] += rank.ops.duration(op);
                }
            }
        }
        for (ThreadId thread; thread < m_trace.threads.size(); ++thread)
            addThread(thread, std::move(launched[thread]), spans);
        std::erase_if(m_rows, [](const OperatorStats& row) { return row.calls == 0; });
        std::sort(m_rows.begin(), m_rows.end(), [](const OperatorStats& a, const OperatorStats& b) {
            return std::tie(b.selfGpu, b.gpu, a.call.name, a.call.sizes) <
                   std::tie(a.selfGpu, a.gpu, b.call.name, b.call.sizes);
        });
        return std::move(m_rows);
    }

private:
    struct Shaped {
        OperatorCall call;
        Index row = 0;
        std::optional<OperatorWork> work;
    };

    void addName(NameId name) {
        const std::optional<OperatorCall> call = OperatorCall::of(m_trace, name);
        if (!call)
            return;
        const auto [shaped, isNewShape] = m_shapes.try_emplace({call->name, call->sizes});
        if (isNewShape) {
            const OperatorCall key = {call->name, m_isByShape ? call->sizes : std::string_view()};
            const auto [row, isNewRow] = m_rowOf.try_emplace({key.name, key.sizes}, Index(m_rows.size()));
            if (isNewRow)
                m_rows.push_back({key});
            shaped->second = {*call, row->second, call->work()};
        }
        m_shapedOf.resize(m_trace.names.size());
        m_shapedOf[name] = &shaped->second;
    }

    /// PyTorch takes an operator that does nothing but call another of its name for one call. Returns those inner ones.
    std::vector<bool> findEchoes(ThreadId thread) const {
        const NestedEvents& ranges = m_trace.operatorsOf(thread);
        const Calls& calls = m_trace.threads[thread].calls;
        std::vector<Index> children(ranges.size());
        for (const auto* parents : {&ranges.parent, m_trace.hasOperatorLists ? &calls.inOperator : &calls.range}) {
            for (const EventId parent : *parents) {
                if (parent != kNone)
                    ++children[parent];
            }
        }
        std::vector<bool> isEcho(ranges.size());
        for (EventId range; range < ranges.size(); ++range) {
            const EventId parent = ranges.parent[range];
            const Shaped* inner = m_shapedOf[ranges.name[range]];
            const Shaped* outer = parent != kNone && children[parent] == 1 ? m_shapedOf[ranges.name[parent]] : nullptr;
            isEcho[range] = inner && outer && inner->call.isOperator() && inner->call.name == outer->call.name;
        }
        return isEcho;
    }

    /// `self` is the GPU time that each range launched directly. One that is no operator, or an echo, passes its own
    /// up.
    void addThread(ThreadId thread, std::vector<Nanos> self, const Spans& spans) {
        const NestedEvents& ranges = m_trace.operatorsOf(thread);
        const std::vector<bool> isEcho = findEchoes(thread);
        self.resize(ranges.size());
        std::vector<Nanos> all = self;
        for (Index range = ranges.size(); range-- > 0;) {
            if (const EventId parent = ranges.parent[range]; parent != kNone) {
                all[parent] += all[range];
                self[parent] += m_shapedOf[ranges.name[range]] && !isEcho[range] ? 0 : self[range];
            }
        }
        std::vector<Nanos> openUntil(m_rows.size(), kAllTime.start);
        ranges.forEachIn(spans, [&](EventId range) {
            const Shaped* shaped = m_shapedOf[ranges.name[range]];
            if (!shaped || isEcho[range])
                return;
            OperatorStats& row = m_rows[shaped->row];
            ++row.calls;
            row.selfGpu += self[range];
            if (shaped->call.isOperator() || ranges.end[range] > openUntil[shaped->row]) {
                openUntil[shaped->row] = ranges.end[range];
                row.gpu += all[range];
                row.host += ranges.duration(range);
            }
            if (shaped->work) {
                const OperatorWork before = row.work.value_or(OperatorWork());
                row.work = {before.flops + shaped->work->flops, before.elements + shaped->work->elements};
            }
        });
    }

    using Key = std::pair<std::string_view, std::string_view>;
    const Trace& m_trace;
    bool m_isByShape;
    std::map<Key, Shaped> m_shapes;
    std::map<Key, Index> m_rowOf;
    By<NameId, std::vector<const Shaped*>> m_shapedOf; ///< Empty without operators.
    std::vector<OperatorStats> m_rows;
};

} // namespace

std::vector<OperatorStats> operatorStats(const Trace& trace, const Spans& spans, bool isByShape) {
    return OperatorCounter(trace, isByShape).count(spans);
}

} // namespace nsx
