#pragma once

#include "core/analysis/host_code/stack_profile.h"

namespace nsx {

/// A function, and the time that was found at one place in it.
struct Spot {
    FunctionId function;
    int line = 0;
    double time = 0;
};

/// A function that explains a part of some lost time.
struct Culprit {
    FunctionId function;
    int line = 0; ///< The one with most of the time. Frames give the function's first.
    /// Only what it does itself is meant, and what it has Python or PyTorch do.
    bool isOwnCode = false;
    Activity activity = Activity::None; ///< That of most of the time.
    Charge charge;
    StackSet stacks;
    // Each with the most time first.
    std::vector<Spot> lines;       ///< Its own.
    std::vector<Spot> callers;     ///< The nearest that can be blamed.
    std::vector<Spot> userCallers; ///< The nearest in the user's code.
    std::vector<Spot> callees;
};

/// The functions that each hold `least` of the charges or more, the largest first. No stack counts for two. Each is the
/// deepest frame that holds most of its part, and the user's code goes before a library's.
std::vector<Culprit> findCulprits(const Run& run, const Groups<Charge>& charges, double least);

/// The largest, if it holds more than `least`. It is chosen likewise but for a single gap: in O(charges), and on fewer
/// samples. Nameless where there is none.
FunctionId mainFunction(const Run& run, const Groups<Charge>& charges, double least);

Charge sumOf(const Groups<Charge>& charges);
/// The activity that holds most of `time`, with its own. None where there is no such one.
std::pair<Activity, double> mainActivity(const Run& run, const Groups<Charge>& charges, double time);
/// The innermost frames that can be blamed or, of stacks without one, the innermost of all. The most time comes first.
std::vector<Spot> innermostSpots(const Run& run, const Groups<Charge>& charges);

} // namespace nsx
