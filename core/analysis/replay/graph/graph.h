#pragma once

#include "core/analysis/run.h"

namespace nsx {

/// Into Graph::nodes.
using NodeId = Id<struct NodeTag>;

/// Something that takes time, and starts when the last of its edges allows.
struct Node {
    enum Kind : uint8_t {
        HostTime, ///< Outside the calls that matter, in one innermost range.
        Call,
        Wait,      ///< What is left of a blocking call once its work is done. The waiting itself has no node.
        Wake,      ///< The instant at which a thread goes on, after waiting for another.
        Operation, ///< Of a collective, only the transfer.
        Entry,     ///< The instant at which a rank enters a collective.
        Meeting,   ///< The instant at which all have.
    };

    Span recorded;
    Kind kind = HostTime;
    Part part = Part::Unknown;
    Index owner = 0;       ///< A ThreadId on the host, and a RankId on the GPU.
    EventId event = kNone; ///< The call or the operation. For host time, the innermost range.
    Index scope = 0;       ///< Into Graph::scopes. An operation has its launch's.
    /// Into Graph::steps. On the host, the step of the next operation that its thread launches.
    Index step = kNone;
    bool launches = false;     ///< A call with an edge to an operation.
    bool isNamedWork = false;  ///< Host time in a range of some length that makes no call.
    bool isAtStepEdge = false; ///< A wait between two steps' kernels, such as the fetch of the tokens.

    bool isOnHost() const { return kind <= Wake; }
    /// Whether the program could do without this synchronization.
    bool isAvoidableWait() const {
        return kind == Wait && !isAtStepEdge && (part == Part::Sync || part == Part::CopyCall);
    }
    ThreadId thread() const { return ThreadId(owner); }
    RankId rank() const { return RankId(owner); }
};

struct Edge {
    enum Kind : uint8_t {
        // To an operation. The recorded lag counts only on the edge that held it back.
        Launch,
        GraphLaunch,
        BlockingCopy,
        Stream,
        InGraph,
        IntoGraph,
        OtherStream,
        // The rest have no lag of their own.
        Thread,
        OtherThread,
        Awaited,
        Fetched,    ///< Awaited at a step's edge, from the step that was just launched.
        StepBefore, ///< What an asynchronous scheduler would wait for instead. Inactive unless an edit says so.
        OwnEntry,
        Partner,
    };

    NodeId from;
    NodeId to;
    Kind kind = Thread;
    /// From the end of `from`. A negative lag is a point inside it, which moves with its length.
    Nanos lag = 0;

    bool isLaunch() const { return kind <= BlockingCopy; }
    bool isToOperation() const { return kind <= OtherStream; }
};

/// An instant, as the end of a node and a lag like an edge's.
struct Anchor {
    NodeId node;
    Nanos lag = 0;
};

/// A stack of ranges, by their families. The first is the empty one, and a parent comes before its children.
struct Scope {
    FamilyId family;
    Index parent = 0;
};

/// Consecutive steps, as places in Steps::list. `last` is excluded.
struct StepStretch {
    size_t first = 0;
    size_t last = 0;

    size_t size() const { return last - first; }
};

/// What happened in one stretch on all threads and ranks, and what had to wait for what.
struct Graph {
    struct Share {
        RankId rank;
        Anchor start;
        Anchor end;
        bool opens = false; ///< It does not start where another ends.
    };

    /// A range on a thread that launches no kernels. The steps may need its work though they never had to wait for it.
    struct SideWork {
        FamilyId family;
        double aStep = 0;
    };

    StepStretch stretch;
    Span span;
    /// A rank's operations follow each other in order of their starts, and so do a thread's nodes.
    By<NodeId, std::vector<Node>> nodes;
    std::vector<Edge> edges;    ///< By `to`. The one that held a node back comes first.
    std::vector<Index> edgesOf; ///< Where each node's begin, and one more for the end.
    std::vector<NodeId> order;  ///< Each after all that it depends on. Incomplete where the records contradict that.
    std::vector<Scope> scopes = {{}};
    std::vector<std::vector<Share>> steps;
    std::vector<bool> launchesKernels; ///< By thread.
    SideWork sideWork;

    NodeId add(const Node& node) {
        nodes.push_back(node);
        return NodeId(nodes.size() - 1);
    }
    NodeId end() const { return NodeId(nodes.size()); }
    /// By scope, whether it has a range of that family. All lie within kNoFamily.
    std::vector<bool> scopesWithin(FamilyId family) const;
};

/// Costs O(n log n) in the stretch's events, whatever the capture's length.
Graph buildGraph(const Run& run, StepStretch stretch);

} // namespace nsx
