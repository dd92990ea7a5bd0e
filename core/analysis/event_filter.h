#pragma once

#include "core/analysis/run.h"

namespace nsx {

struct PathEvents;

/// Which events a table row, a finding or a search stands for. It holds text, not ids, so one serves two runs.
struct EventFilter {
    enum By {
        Nothing,
        Time,       ///< No events: only `span`.
        Name,       ///< Events whose whole name is `text`.
        CallName,   ///< Calls named `text`, whatever their version suffix.
        Family,     ///< Ranges of the family `text`.
        Category,   ///< Operations of the category `part`, or the idle gaps with that cause.
        OfRole,     ///< Kernels with that `role`.
        Operator,   ///< Ranges of the operator `text`, and of its sizes if that gives any.
        InFunction, ///< Samples and frames of one of `functions`.
        StackFrom,  ///< Those whose stack starts with `functions`, from the outermost in.
        StackTo,    ///< Those whose stack ends in `functions`, from the innermost out.
        OnPath,     ///< Those of `path`.
        Substring,  ///< Events with `text` in their name, ignoring case.
        Pattern,    ///< Events whose name matches the regular expression `text`, ignoring case.
    };
    By by = Nothing;
    QString text;
    Part part = Part::Other;
    Role role = Role::Other;
    std::optional<RankId> rank;
    /// Where to look first.
    std::optional<Span> span;
    // Unlike the rest, these are of one run only.
    std::shared_ptr<const PathEvents> path;
    std::vector<FunctionId> functions;

    static EventFilter category(Part part) { return {.by = Category, .part = part}; }
    static EventFilter ofRole(Role role) { return {.by = OfRole, .role = role}; }
    static EventFilter inFunction(const Run& run, FunctionId function) {
        return {.by = InFunction, .text = run.hostCode.functions[function].name, .functions = {function}};
    }
    bool isByStack() const { return by >= InFunction && by <= StackTo; }
    bool operator==(const EventFilter&) const = default;
};

inline EventFilter timeFilter(Span span) {
    return {.by = EventFilter::Time, .span = span};
}

/// By NameId, whether events of that name pass. None does for a filter by time, category or role.
std::vector<uint8_t> matchingNames(const Run& run, const EventFilter& filter);

enum class StackMatch : uint8_t {
    None,
    Beneath, ///< One of its callers is a frame that the filter names.
    Itself,
};
using StackMatches = By<StackId, std::vector<StackMatch>>;
/// Empty unless the filter is by stack.
StackMatches matchingStacks(const Run& run, const EventFilter& filter);

} // namespace nsx
