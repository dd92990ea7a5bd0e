#include "core/analysis/event_filter.h"

#include "core/analysis/names/short_names.h"
#include "core/analysis/operators/operator_call.h"
#include "core/base/parallel.h"

#include <QRegularExpression>

namespace nsx {
namespace {

using NameTest = std::function<bool(NameId)>;

NameTest testFor(const Run& run, const EventFilter& filter) {
    const Trace& trace = run.trace;
    const std::string text = filter.text.toStdString();
    const auto isUsedBy = [&trace](NameId name, NameUse use) { return (trace.nameUses[name] & use) != 0; };
    switch (filter.by) {
    case EventFilter::Name:
        // Text that is not valid UTF-8 changes on its way through QString.
        if (const auto wanted = trace.names.find(text))
            return [wanted](NameId name) { return name == *wanted; };
        return [&](NameId name) { return filter.text.contains(u'\ufffd') && trace.names.text(name) == filter.text; };
    case EventFilter::CallName:
        return
            [=, &trace](NameId name) { return isUsedBy(name, UsedByCall) && plainCallName(trace.names[name]) == text; };
    case EventFilter::Family:
        return [&run, isUsedBy, family = run.traits.families().find(text)](NameId name) {
            return isUsedBy(name, UsedByRange) && run.traits.family(name) == family;
        };

    case EventFilter::Operator:
        return [=, &trace](NameId name) {
            const std::optional<OperatorCall> call = OperatorCall::of(trace, name);
            return call &&
                   (call->name == text || std::string(call->name).append(kBeforeSizes).append(call->sizes) == text);
        };
    case EventFilter::Substring:
        return [&](NameId name) { return trace.names.text(name).contains(filter.text, Qt::CaseInsensitive); };
    case EventFilter::Pattern:
        return [&trace, pattern = QRegularExpression(filter.text, QRegularExpression::CaseInsensitiveOption)](
                   NameId name) { return pattern.isValid() && pattern.match(trace.names.text(name)).hasMatch(); };
    default: return [](NameId) { return false; };
    }
}

} // namespace

std::vector<uint8_t> matchingNames(const Run& run, const EventFilter& filter) {
    const NameTest passes = testFor(run, filter);
    std::vector<uint8_t> matches(run.trace.names.size());
    parallelForMany(matches.size(),
                    [&](size_t name) { matches[name] = run.trace.nameUses[name] != 0 && passes(NameId(name)); });
    return matches;
}

StackMatches matchingStacks(const Run& run, const EventFilter& filter) {
    const StackTree& tree = run.trace.stacks;
    const std::vector<FunctionId>& wanted = filter.functions;
    StackMatches matches(filter.isByStack() ? tree.size() : 0);
    // For StackFrom, how many of the functions a stack consists of; kNone where it has strayed from them.
    By<StackId, std::vector<Index>> passed(matches.size());
    for (StackId stack(1); stack < matches.size(); ++stack) {
        const StackId caller = tree.caller(stack);
        bool isNamed = false;
        if (filter.by == EventFilter::InFunction) {
            isNamed = std::find(wanted.begin(), wanted.end(), tree.function(stack)) != wanted.end();
        } else if (filter.by == EventFilter::StackFrom) {
            const bool goesOn = passed[caller] < wanted.size() && wanted[passed[caller]] == tree.function(stack);
            passed[stack] = goesOn ? passed[caller] + 1 : kNone;
            isNamed = passed[stack] == wanted.size();
        } else {
            StackId frame = stack;
            isNamed = std::all_of(wanted.begin(), wanted.end(), [&](FunctionId function) {
                return tree.function(std::exchange(frame, tree.caller(frame))) == function;
            });
        }
        const bool isBeneath = filter.by != EventFilter::StackTo && matches[caller] != StackMatch::None;
        matches[stack] = isNamed ? StackMatch::Itself : isBeneath ? StackMatch::Beneath : StackMatch::None;
    }
    return matches;
}

} // namespace nsx
