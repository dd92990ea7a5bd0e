#include "core/analysis/host_code/call_tree.h"

#include "core/analysis/host_code/function_stats.h"

namespace nsx {
namespace {

/// Turned upside down, stacks share few nodes, so only their innermost frames are kept.
constexpr int kDeepestBottomUp = 24;

struct Seen {
    double time = 0;
    int64_t samples = 0;
};

/// For each process, the time that is looked at.
std::vector<Spans> chosenTime(const Analysis& analysis, const StackChoice& choice) {
    const Run& run = *analysis.run;
    const Spans all = choice.span ? Spans{*choice.span} : analysis.coveredSpans();
    std::vector<Spans> byProcess(run.trace.processes.size());
    for (Index process = 0; !choice.isOnlyWhileIdle && process < byProcess.size(); ++process) {
        if (!choice.rank || run.trace.devices[*choice.rank].process == process)
            byProcess[process] = all;
    }
    for (RankId rank; choice.isOnlyWhileIdle && rank < run.trace.rankCount; ++rank) {
        if (choice.rank ? choice.rank != rank : !run.isWorker(rank))
            continue;
        Spans& own = byProcess[run.trace.devices[rank].process];
        const Spans idle = run.ledger(rank).spansOf(choice.span ? all : analysis.spans[rank], isIdle);
        own.insert(own.end(), idle.begin(), idle.end());
        own = unionOf(std::move(own));
    }
    return byProcess;
}

By<StackId, std::vector<Seen>> seenByStack(const Analysis& analysis, const StackChoice& choice, CodeLanguage language) {
    const Run& run = *analysis.run;
    const std::vector<Spans> spans = chosenTime(analysis, choice);
    By<StackId, std::vector<Seen>> seen(run.trace.stacks.size());
    for (ThreadId id; id < run.trace.threads.size(); ++id) {
        const Thread& thread = run.trace.threads[id];
        const bool showsSleep = run.hostCode.threads[id].launches && language == CodeLanguage::Python;
        const Spans& own = spans[thread.process];
        const auto add = [&](StackId stack, Nanos time, const StackSample* sample) {
            if (showsSleep || !(sample ? run.hostCode.isAsleep(id, *sample) : run.hostCode.isAsleep(id, stack)))
                seen[stack] = {seen[stack].time + double(time), seen[stack].samples + (sample ? 1 : 0)};
        };
        // There may be an idle span for each kernel, and hundreds of threads with a few samples each.
        for (size_t i = 0; hasFramesIn(thread, language) && i < own.size(); ++i)
            forEachStack(run, id, language, own[i], add);
        for (const StackSample& sample : samplesOf(thread, language)) {
            if (overlapWith(own, {sample.time, sample.time + 1}) > 0)
                add(sample.stack, run.hostCode.period(id, language), &sample);
        }
    }
    return seen;
}

/// Nodes in the order in which they were met, each after its parent.
class Merger {
public:
    std::vector<CallTree::Node> nodes = {{}};

    Index child(Index parent, FunctionId function) {
        Index& found = m_children[pairKey(parent, function)];
        if (found == 0) {
            found = Index(nodes.size());
            nodes.push_back({.function = function, .parent = parent, .depth = nodes[parent].depth + 1});
        }
        return found;
    }
    void add(Index node, Seen seen) {
        nodes[node].time += seen.time;
        nodes[node].samples += seen.samples;
    }

    /// Sums the times upwards, drops the nodes without any, and orders the rest.
    std::vector<CallTree::Node> finish() {
        std::vector<Index> order;
        std::vector<Index> sizes(nodes.size(), 1);
        for (auto node = Index(nodes.size() - 1); node > 0; --node) {
            if (nodes[node].time <= 0)
                continue;
            add(nodes[node].parent, {nodes[node].time, nodes[node].samples});
            sizes[nodes[node].parent] += sizes[node];
            order.push_back(node);
        }
        std::sort(order.begin(), order.end(), [&](Index a, Index b) {
            return std::tuple(nodes[a].parent, -nodes[a].time, a) < std::tuple(nodes[b].parent, -nodes[b].time, b);
        });
        std::vector<CallTree::Node> placed(sizes[0], nodes[0]);
        std::vector<Index> places(nodes.size());
        placed[0].end = sizes[0];
        for (size_t i = 0; i < order.size(); ++i) {
            CallTree::Node node = nodes[order[i]];
            const bool isFirst = i == 0 || nodes[order[i - 1]].parent != node.parent;
            node.parent = places[node.parent];
            const CallTree::Node& before = placed[isFirst ? node.parent : places[order[i - 1]]];
            const Index place = places[order[i]] = isFirst ? node.parent + 1 : before.end;
            node.start = before.start + (isFirst ? 0 : before.time);
            node.end = place + sizes[order[i]];
            placed[place] = node;
        }
        return placed;
    }

private:
    Groups<Index> m_children;
};

} // namespace

CallTree callTree(const Analysis& analysis, const StackChoice& choice, CallTree::Direction direction) {
    const StackTree& tree = analysis.trace().stacks;
    const std::vector<CodeLanguage> languages = languagesOf(analysis.trace());
    if (languages.empty())
        return {analysis.run, direction};
    const auto seen = seenByStack(analysis, choice, choice.language.value_or(languages.front()));
    Merger merger;
    By<StackId, std::vector<Index>> nodeOf(tree.size());
    for (StackId stack(1); stack < tree.size(); ++stack) {
        if (direction == CallTree::TopDown) {
            nodeOf[stack] = merger.child(nodeOf[tree.caller(stack)], tree.function(stack));
            merger.nodes[nodeOf[stack]].selfTime += seen[stack].time;
        } else if (seen[stack].time > 0) {
            merger.nodes[merger.child(0, tree.function(stack))].selfTime += seen[stack].time;
            StackId frame = stack;
            for (int depth = 0; frame != kEmptyStack && depth < kDeepestBottomUp; ++depth, frame = tree.caller(frame))
                nodeOf[stack] = merger.child(nodeOf[stack], tree.function(frame));
        }
        merger.add(nodeOf[stack], seen[stack]);
    }
    return {analysis.run, direction, merger.finish()};
}

EventFilter CallTree::eventsOf(Index node) const {
    EventFilter filter = {node == 0              ? EventFilter::Nothing
                          : direction == TopDown ? EventFilter::StackFrom
                                                 : EventFilter::StackTo,
                          nameOf(node)};
    for (; node != 0; node = nodes[node].parent)
        filter.functions.push_back(nodes[node].function);
    std::reverse(filter.functions.begin(), filter.functions.end());
    return filter;
}

Index CallTree::longestOf(FunctionId function) const {
    Index longest = 0;
    for (Index node = 1; node < nodes.size(); ++node) {
        if (nodes[node].function == function && (longest == 0 || nodes[node].time > nodes[longest].time))
            longest = node;
    }
    return longest;
}

Index CallTree::trunkEnd() const {
    constexpr double kNearlyAll = 0.8;
    Index node = 0;
    while (node + 1 < nodes[node].end && nodes[node + 1].time >= kNearlyAll * nodes[0].time)
        ++node;
    return node;
}

Index CallTree::sibling(Index node, bool isNext) const {
    const Index parent = nodes[node].parent;
    if (isNext)
        return nodes[node].end < nodes[parent].end ? nodes[node].end : node;
    Index before = std::min(node, parent + 1);
    while (nodes[before].end < node)
        before = nodes[before].end;
    return before;
}

CallTree::Matches CallTree::search(const QString& text) const {
    Matches matches = {std::vector<bool>(nodes.size())};
    Groups<std::optional<bool>> byFunction;
    Index countedUntil = 0;
    for (Index node = 1; !text.isEmpty() && node < nodes.size(); ++node) {
        std::optional<bool>& isMatch = byFunction[nodes[node].function];
        if (!isMatch)
            isMatch =
                nameOf(node).contains(text, Qt::CaseInsensitive) || fileOf(node).contains(text, Qt::CaseInsensitive);
        matches.byNode[node] = *isMatch;
        if (*isMatch && node >= countedUntil) {
            matches.time += nodes[node].time;
            countedUntil = nodes[node].end;
        }
    }
    return matches;
}

} // namespace nsx
