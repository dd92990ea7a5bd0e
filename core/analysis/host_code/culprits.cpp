#include "core/analysis/host_code/culprits.h"

#include "core/analysis/thresholds.h"

namespace nsx {
namespace {

/// Frames further out are never the deepest that explain a loss, and the bound keeps the search linear.
constexpr size_t kDeepest = 128;
/// Each costs a pass over the stacks.
constexpr int kMostRounds = 40;

/// A lambda's name says less than that of the library's function that it calls.
bool isNamedByUser(const FunctionTraits& function) {
    return function.origin == Origin::User && !function.name.startsWith('<');
}

class SpotSums {
public:
    void add(FunctionId function, int line, double time) {
        if (function != 0)
            m_lines[pairKey(function, uint32_t(line))] += time;
    }

    std::vector<Spot> byLine() const {
        std::vector<Spot> spots;
        for (const auto* entry : m_lines.largest())
            spots.push_back({FunctionId(highOf(entry->key)), int(lowOf(entry->key)), entry->value});
        return spots;
    }

    /// One for each function, at its busiest line.
    std::vector<Spot> largest() const {
        Groups<Spot> byFunction;
        for (const Spot& line : byLine()) {
            Spot& spot = byFunction[line.function];
            spot = {line.function, spot.function == 0 ? line.line : spot.line, spot.time + line.time};
        }
        std::vector<Spot> spots;
        for (const auto* entry : byFunction.largest([](const Spot& spot) { return spot.time; }))
            spots.push_back(entry->value);
        return spots;
    }

private:
    Groups<double> m_lines;
};

class CulpritSearch {
public:
    CulpritSearch(const Run& run, const Groups<Charge>& charges, double least)
        : m_tree(run.trace.stacks), m_code(run.hostCode), m_least(least), m_isBarred(m_tree.functionCount()) {
        By<FunctionId, std::vector<size_t>> lastSeenIn(m_tree.functionCount());
        for (const auto& [key, charge] : charges) {
            Case& one = m_open.emplace_back(Case{StackId(key), charge});
            StackId frame = m_code.stacks[one.stack].suspect;
            for (size_t depth = 0; frame != kEmptyStack && depth < kDeepest; ++depth) {
                if (std::exchange(lastSeenIn[functionOf(frame)], m_open.size()) != m_open.size())
                    one.suspects.push_back(frame);
                frame = m_code.stacks[m_tree.caller(frame)].suspect;
            }
        }
    }

    std::vector<Culprit> find() {
        std::vector<Culprit> culprits;
        for (int round = 0; round < kMostRounds; ++round) {
            const Groups<Sum> sums = sumsOf([](const Case&) { return true; });
            const auto top = sums.largest([](const Sum& sum) { return sum.charge.time; }, 1);
            if (top.empty() || top.front()->value.charge.time < m_least)
                break;
            const Key key = top.front()->key;
            if (Culprit culprit = take(highOf(key) ? key : deepestWithin(key, top.front()->value.charge.time));
                culprit.charge.isSound())
                culprits.push_back(std::move(culprit));
        }
        std::stable_sort(culprits.begin(), culprits.end(),
                         [](auto& a, auto& b) { return a.charge.time > b.charge.time; });
        return culprits;
    }

private:
    /// Whether only the function's own code is meant, and the function.
    using Key = uint64_t;
    struct Case {
        StackId stack;
        Charge charge;
        std::vector<StackId> suspects; ///< From the innermost out, each function once.
    };
    struct Sum {
        Charge charge;
        double height = 0; ///< The distance from the innermost suspect, weighted by time.
    };

    FunctionId functionOf(StackId frame) const { return m_code.blamed(m_tree, frame); }

    /// Calls `visit(key, frame, height)` for each function that may answer for it.
    template <typename Visit>
    void forEachSuspect(const Case& one, const Visit& visit) const {
        bool hasAny = false;
        for (size_t height = 0; height < one.suspects.size(); ++height) {
            if (const FunctionId function = functionOf(one.suspects[height]); !m_isBarred[function]) {
                visit(pairKey(0, function), one.suspects[height], height);
                hasAny = true;
            }
        }
        if (const StackId owner = m_code.stacks[one.stack].owner; !hasAny && owner != kEmptyStack)
            visit(pairKey(1, functionOf(owner)), owner, size_t(0));
    }

    StackId frameOf(const Case& one, Key wanted) const {
        StackId found;
        forEachSuspect(one, [&](Key key, StackId frame, size_t) { found = key == wanted ? frame : found; });
        return found;
    }

    template <typename Predicate>
    Groups<Sum> sumsOf(const Predicate& isWanted) const {
        Groups<Sum> sums;
        for (const Case& one : m_open) {
            if (!isWanted(one))
                continue;
            forEachSuspect(one, [&](Key key, StackId, size_t height) {
                Sum& sum = sums[key];
                sum.charge.add(one.charge);
                sum.height += double(height) * one.charge.time;
            });
        }
        return sums;
    }

    Key deepestWithin(Key top, double time) const {
        const Groups<Sum> sums = sumsOf([&](const Case& one) { return frameOf(one, top) != kEmptyStack; });
        const auto merit = [&](const Groups<Sum>::Entry& entry) {
            const Charge& charge = entry.value.charge;
            return std::tuple(
                entry.key == top || (2 * charge.time > time && charge.time >= m_least && charge.isSound()),
                isNamedByUser(m_code.functions[FunctionId(entry.key)]), -entry.value.height / charge.time);
        };
        return std::max_element(sums.begin(), sums.end(), [&](auto& a, auto& b) { return merit(a) < merit(b); })->key;
    }

    /// The frame that `frame` calls on the way to `stack`.
    StackId calleeOf(StackId frame, StackId stack) const {
        StackId callee;
        for (size_t depth = 0; stack > frame && depth < kDeepest; ++depth, stack = m_tree.caller(stack))
            callee = m_tree.function(stack) == m_tree.function(frame) || m_code.functions[m_tree.function(stack)].isPart
                         ? callee
                         : stack;
        return stack == frame ? callee : kEmptyStack;
    }

    /// From now on its callers answer only for their own code, as removing one of them would remove it too.
    Culprit take(Key key) {
        Culprit culprit = {
            .function = FunctionId(lowOf(key)), .isOwnCode = highOf(key) != 0, .stacks = StackSet(m_tree.size())};
        SpotSums lines;
        SpotSums callers;
        SpotSums userCallers;
        SpotSums callees;
        std::array<double, kActivityCount> byActivity{};
        std::vector<FunctionId> outer;
        std::erase_if(m_open, [&](const Case& one) {
            const StackId frame = frameOf(one, key);
            if (frame == kEmptyStack)
                return false;
            const auto note = [&](SpotSums& sums, StackId at) {
                sums.add(m_tree.function(at), m_tree.line(at), one.charge.time);
            };
            culprit.charge.add(one.charge);
            culprit.stacks[one.stack] = true;
            byActivity[size_t(m_code.stacks[one.stack].activity)] += one.charge.time;
            note(lines, frame);
            note(callers, m_code.stacks[m_tree.caller(frame)].owner);
            note(userCallers, m_code.stacks[m_tree.caller(frame)].byUser);
            note(callees, calleeOf(frame, one.stack));
            for (const StackId suspect : one.suspects) {
                if (suspect < frame)
                    outer.push_back(functionOf(suspect));
            }
            return true;
        });
        for (const FunctionId function : outer)
            m_isBarred[function] = true;
        for (size_t activity = 0; activity < kActivityCount; ++activity)
            culprit.activity = 2 * byActivity[activity] > culprit.charge.time ? Activity(activity) : culprit.activity;
        culprit.lines = lines.byLine();
        culprit.line = culprit.lines.front().line;
        culprit.callers = callers.largest();
        culprit.userCallers = userCallers.largest();
        culprit.callees = callees.largest();
        return culprit;
    }

    const StackTree& m_tree;
    const HostCode& m_code;
    double m_least;
    std::vector<Case> m_open;
    By<FunctionId, std::vector<bool>> m_isBarred;
};

} // namespace

std::vector<Culprit> findCulprits(const Run& run, const Groups<Charge>& charges, double least) {
    return charges.empty() ? std::vector<Culprit>() : CulpritSearch(run, charges, least).find();
}

FunctionId mainFunction(const Run& run, const Groups<Charge>& charges, double least) {
    Groups<Charge> sums;
    for (const auto& [key, charge] : charges) {
        const HostCode::OfStack& stack = run.hostCode.stacks[StackId(key)];
        const bool isUsers = isNamedByUser(run.hostCode.functions[run.trace.stacks.function(stack.byUser)]) &&
                             run.hostCode.stacks[stack.byUser].suspect == stack.byUser && stack.suspect != kEmptyStack;
        sums[run.hostCode.blamed(run.trace.stacks, isUsers ? stack.byUser : stack.owner)].add(charge);
    }
    for (const auto* top : sums.largest([](const Charge& charge) { return charge.time; }, 1)) {
        const Charge& charge = top->value;
        if (charge.time > least && (charge.exact > 0 || charge.samples >= thresholds::kFewestSamplesInGap))
            return FunctionId(top->key);
    }
    return {};
}

Charge sumOf(const Groups<Charge>& charges) {
    Charge sum;
    for (const auto& entry : charges)
        sum.add(entry.value);
    return sum;
}

std::pair<Activity, double> mainActivity(const Run& run, const Groups<Charge>& charges, double time) {
    std::array<Charge, kActivityCount> sums{};
    for (const auto& [stack, charge] : charges)
        sums[size_t(run.hostCode.stacks[StackId(stack)].activity)].add(charge);
    for (size_t activity = 1; activity < kActivityCount; ++activity) {
        if (2 * sums[activity].time > time && sums[activity].isSound())
            return {Activity(activity), sums[activity].time};
    }
    return {Activity::None, 0};
}

std::vector<Spot> innermostSpots(const Run& run, const Groups<Charge>& charges) {
    SpotSums sums;
    for (const auto& [key, charge] : charges) {
        const StackId frame = run.hostCode.shownFrame(StackId(key));
        sums.add(run.trace.stacks.function(frame), run.trace.stacks.line(frame), charge.time);
    }
    return sums.largest();
}

} // namespace nsx
