#include "core/timeline/lanes/range_facts.h"

#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/operators/operator_call.h"

namespace nsx {
namespace {

void addRanges(const Trace& trace, RangeRef innermost, Facts& facts) {
    addStack(trace, trace.threads[innermost.thread].ranges, innermost.range, QT_TR_NOOP("Ranges"), facts);
}

} // namespace

void addStack(const Trace& trace, const NestedEvents& list, EventId innermost, const char* title, Facts& facts) {
    constexpr qsizetype kDeepest = 24;
    QStringList stack;
    for (; innermost != kNone && stack.size() < kDeepest; innermost = list.parent[innermost])
        stack.prepend(printable(elided(trace.names.text(list.name[innermost]).section(kBeforeSizes, 0, 0), 80)));
    if (!stack.isEmpty())
        facts.push_back({title, (innermost == kNone ? "" : "… › ") + stack.join(" › ")});
}

void addCallStack(const Run& run, StackId innermost, Facts& facts) {
    constexpr qsizetype kDeepest = 24;
    const StackTree& tree = run.trace.stacks;
    if (innermost == kEmptyStack)
        return;
    if (const StackId owner = run.hostCode.stacks[innermost].owner; owner != kEmptyStack) {
        const QString line = tree.line(owner) > 0 ? fill("(%1)", QString::number(tree.line(owner))) : QString();
        const QString file = run.trace.names.text(tree[tree.function(owner)].file);
        facts.push_back(
            {QT_TR_NOOP("Function"),
             printable(elided(file + line + ": " + run.hostCode.functions[tree.function(owner)].name, 200))});
    }
    QStringList names;
    for (; innermost != kEmptyStack && names.size() < kDeepest; innermost = tree.caller(innermost))
        names.prepend(printable(elided(run.hostCode.functions[tree.function(innermost)].name, 80)));
    facts.push_back({QT_TR_NOOP("Stack"), (innermost == kEmptyStack ? "" : "… › ") + names.join(" › ")});
}

void addCallers(const Run& run, ThreadId id, EventId call, Facts& facts) {
    const Trace& trace = run.trace;
    const Thread& thread = trace.threads[id];
    const Nanos time = thread.calls.span(call).middle();
    addRanges(trace, trace.rangeOf(id, call), facts);
    addStack(trace, thread.modules, thread.modules.at(time), QT_TR_NOOP("Modules"), facts);
    if (const EventId inner = thread.operators.empty() ? kNone : thread.calls.inOperator[call]; inner != kNone) {
        addStack(trace, thread.operators, inner, QT_TR_NOOP("Operators"), facts);
        if (const auto own = OperatorCall::of(trace, thread.operators.name[inner]); own && !own->sizes.empty())
            facts.push_back({QT_TR_NOOP("Sizes"), printable(elided(toQString(own->sizes), 200))});
    }
    addCallStack(run, stackOfCall(run, id, thread.calls.span(call)), facts);
}

void addRange(const Trace& trace, RangeRef ref, Facts& facts) {
    const Thread& thread = trace.threads[ref.thread];
    const auto& domains = trace.processes[thread.process].domains;
    if (const auto domain = domains.find(thread.ranges.domain[ref.range]); domain != domains.end())
        facts.push_back({QT_TR_NOOP("Domain"), printable(domain->second)});
    addRanges(trace, {ref.thread, thread.ranges.parent[ref.range]}, facts);
}

} // namespace nsx
