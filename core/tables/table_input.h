#pragma once

#include "core/analysis/analysis.h"
#include "core/tables/report_options.h"
#include "core/tables/table.h"

#include <typeindex>

namespace nsx {

/// Built tables, by their keys.
using Tables = std::map<std::string_view, Table>;

/// Which events a table counts in a report. In the window, the input's spans are always the analysis window.
enum class TableScope {
    Window,
    Capture,     ///< All of them, as scripts expect, unless a span or a class was asked for.
    OtherTables, ///< None: it is made from the rows of the rest.
};

/// What a table is made from. It refers to its arguments, and belongs to one thread.
class TableInput {
public:
    TableInput(const Analysis& of, const ReportOptions& chosen, TableScope scope);

    const Analysis& analysis;
    const Run& run;
    const Trace& trace;
    const ReportOptions& options;
    const Spans spans;                                ///< For a table that does not tell ranks apart.
    const By<RankId, std::vector<Spans>> spansByRank; ///< For one that does.
    std::optional<RankId> rank;     ///< The one that the user chose, where the table offers the choice.
    const Tables* others = nullptr; ///< Only in the scope OtherTables.

    /// The result of the first call with that type of result, so that the tables of one file share their statistics.
    template <typename Compute>
    auto& once(const Compute& compute) const {
        using Result = decltype(compute());
        std::shared_ptr<void>& slot = m_results[typeid(Result)];
        if (!slot)
            slot = std::make_shared<Result>(compute());
        return *static_cast<Result*>(slot.get());
    }

    /// From the first of `spans` to the last.
    Span hull() const { return spans.empty() ? Span() : spans.front().unitedWith(spans.back()); }
    /// A table's note: `lack` with the trace's remedy for %1.
    Message lacking(const Message& lack, Missing missing) const { return lack.with(trace.remedy(missing)); }

private:
    mutable std::map<std::type_index, std::shared_ptr<void>> m_results;
};

} // namespace nsx
