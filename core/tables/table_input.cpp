#include "core/tables/table_input.h"

namespace nsx {

TableInput::TableInput(const Analysis& of, const ReportOptions& chosen, TableScope scope)
    : analysis(of), run(*of.run), trace(of.trace()), options(chosen),
      spans(scope == TableScope::Window && of.isOfSteps ? of.coveredSpans() : of.referenceSpans()),
      spansByRank(scope == TableScope::Window || of.choice.kind ? of.spans
                                                                : decltype(of.spans)(trace.rankCount, spans)) {}

} // namespace nsx
