#pragma once

#include "core/tables/contents.h"
#include "core/tables/table_input.h"

namespace nsx {

/// One table of a run, and every place where it shows. Tables that share a place stand in the catalog's order.
struct TableSpec {
    struct InJson {
        enum Form {
            Rows,
            RowsIfParent, ///< Only where the object that holds them is not null.
            RowsAndNote,  ///< The note and the figures become the array's neighbours.
            OnlyRow,      ///< An object in place of the array.
            RowsBySize,   ///< A row's children go under its key `by_size`.
        };
        const char* pointer = nullptr; ///< Its place in report.json: "/metrics/sync/sync_calls".
        Form form = Rows;
    };
    struct InReport {
        /// The heading in report.md. A new one makes a section before the last.
        const char* section = nullptr;
        size_t rows = SIZE_MAX;
        const char* restIn = ""; ///< The file to name where there are more rows.
        /// What to show in the table's place. An empty table shows nothing.
        Table (*excerpt)(const Table& table, const Analysis& analysis) = nullptr;
    };
    struct InWindow {
        /// In English; the window translates both. A new tab stands last under "Why".
        const char* tab = nullptr;
        const char* title = nullptr;
        ContentTest* needs = nullptr; ///< Where it fails, the window does not offer the table.
        bool isByRank = false;        ///< Whether the user can choose TableInput::rank.

        bool canBeFilled(const Analysis& analysis) const { return !needs || needs(analysis); }
    };

    const char* key; ///< Unique. Fixed where it names a CSV file.
    Table (*build)(const TableInput& input);
    TableScope scope;
    bool hasCsv = false; ///< As tables/KEY.csv.
    InJson json;
    InReport report;
    InWindow window;
};
using TableSpecs = std::vector<TableSpec>;

/// An excerpt for a table that says nothing with one row.
inline Table ifSeveralRows(const Table& table, const Analysis&) {
    return table.rows.size() > 1 ? table : Table();
}
/// An empty table then has no note either.
inline Table ifAnyRows(const Table& table, const Analysis&) {
    return table.rows.empty() ? Table() : table;
}

/// What each `NAME_tables.cpp` defines, as `NAMETables`. Its tables are built in turn, from one TableInput.
using TableFamily = TableSpecs();
/// Made from the list in this folder's CMakeLists.txt.
std::span<TableFamily* const> tableFamilies();

const TableSpecs& tableCatalog();
/// The catalog must have that key.
const TableSpec& tableSpec(std::string_view key);

/// Those of one scope that show in a report's files. The families are built side by side. For TableScope::Capture an
/// analysis's outline is enough.
Tables buildReportTables(const Analysis& analysis, const ReportOptions& options, TableScope scope,
                         const Tables* others = nullptr);
/// Those of all scopes. `ofCapture` are those of that scope, where they have been built already.
Tables buildReportTables(const Analysis& analysis, const ReportOptions& options, Tables ofCapture = {});

} // namespace nsx
