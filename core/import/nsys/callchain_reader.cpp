#include "core/import/nsys/callchain_reader.h"

#include "core/base/containers/search.h"
#include "core/import/source_paths.h"

namespace nsx {
namespace {

struct Link {
    int64_t chain = 0;
    int64_t depth = 0; ///< 0 is the innermost.
    NameId symbol;     ///< Empty for a bare address.
    NameId module;
};

/// By chain, and each from its innermost frame outwards.
Column<Link> readLinks(const ReadContext& context, const char* table, const ChainUses& uses) {
    enum { Chain, Depth, Symbol, Module, IsUnresolved };
    Column<Link> links;
    context.file.forEachRow(table, {"id", "stackDepth", "symbol", "module", "unresolved"}, [&](RowView row) {
        if (row[Chain] >= uses.front().chain && row[Chain] <= uses.back().chain)
            links.append({row[Chain], row[Depth], row.valueOr(IsUnresolved, 0) ? kNoName : context.strings[row[Symbol]],
                          context.strings[row[Module]]});
    });
    ensureSorted(
        links, [](const Link& a, const Link& b) { return std::pair(a.chain, a.depth) < std::pair(b.chain, b.depth); });
    return links;
}

class ChainInterner {
public:
    ChainInterner(NamePool& names, StackTree& stacks) : m_names(names), m_stacks(stacks) {}

    /// Bare addresses that follow each other in one library become one frame, which is named after it.
    StackId intern(std::span<const Link> chain) {
        StackId stack;
        FrameId outer;
        for (auto link = chain.rbegin(); link != chain.rend(); ++link) {
            const Known known = frameOf(*link);
            if (std::exchange(outer, known.frame) != known.frame || !known.isBare)
                stack = m_stacks.addCall(stack, known.frame);
        }
        return stack;
    }

private:
    struct Known {
        FrameId frame;
        bool isBare = false;
    };

    Known frameOf(const Link& link) {
        const bool isBare = link.symbol == kNoName || m_names[link.symbol].starts_with("0x");
        Known& known = m_known[pairKey(isBare ? kNoName : link.symbol, link.module)];
        if (known.frame == 0) {
            const std::string file = withoutHome(m_names[link.module]);
            const std::string library = file.empty() ? "unknown" : file.substr(file.rfind('/') + 1);
            const NameId name =
                !isBare ? link.symbol : m_names.intern(library.starts_with('[') ? library : '[' + library + ']');
            known = {m_stacks.addFrame(m_stacks.addFunction({name, m_names.intern(file), CodeLanguage::Native}), 0),
                     isBare};
        }
        return known;
    }

    NamePool& m_names;
    StackTree& m_stacks;
    Groups<Known> m_known;
};

} // namespace

ChainUses readCpuSamples(const ReadContext& context) {
    enum { Start, Chain, GlobalTid, ThreadState, Cycles };
    constexpr int64_t kUnknown = 0;
    constexpr int64_t kRunning = 1;
    ChainUses uses;
    EventClock clock = context.clock();
    context.file.forEachRow(
        "COMPOSITE_EVENTS", {"start", "id", "globalTid", "threadState", "cpuCycles"}, [&](RowView row) {
            // A row without cycles is no periodic sample, but the stack of a thread that leaves its core.
            const int64_t state = row.valueOr(ThreadState, kUnknown);
            const bool isRunning = (state == kRunning || state == kUnknown) && row[Cycles] != 0;
            if (const auto span = clock.span(row[Start], row[Start]); span && row.has(GlobalTid))
                uses.push_back({row[Chain],
                                uint64_t(row[GlobalTid]),
                                {span->start, kEmptyStack, isRunning ? StackSample::Running : StackSample::Asleep}});
        });
    return uses;
}

void resolveChains(const ReadContext& context, const char* table, NamePool& names, StackTree& stacks, ChainUses& uses) {
    if (uses.empty())
        return;
    std::stable_sort(uses.begin(), uses.end(), [](const ChainUse& a, const ChainUse& b) { return a.chain < b.chain; });
    const Column<Link> links = readLinks(context, table, uses);
    ChainInterner interner(names, stacks);
    size_t last = 0;
    for (size_t i = 0; i < uses.size(); ++i) {
        const int64_t chain = uses[i].chain;
        if (i > 0 && uses[i - 1].chain == chain) {
            uses[i].sample.stack = uses[i - 1].sample.stack;
            continue;
        }
        const size_t first = gallop(links, last, [chain](const Link& link) { return link.chain < chain; });
        last = gallop(links, first, [chain](const Link& link) { return link.chain == chain; });
        limits::requireAtMost(context.file.path(), last - first, limits::kNesting, Message::tr("frames in one stack"));
        uses[i].sample.stack = interner.intern({links.begin() + first, links.begin() + last});
    }
    std::erase_if(uses, [](const ChainUse& use) { return use.sample.stack == kEmptyStack; });
}

} // namespace nsx
