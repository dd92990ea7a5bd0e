#include "core/tables/catalog.h"

#include "core/base/parallel.h"

namespace nsx {

const TableSpecs& tableCatalog() {
    static const TableSpecs catalog = [] {
        TableSpecs all;
        for (TableFamily* family : tableFamilies()) {
            const TableSpecs specs = family();
            all.insert(all.end(), specs.begin(), specs.end());
        }
        return all;
    }();
    return catalog;
}

const TableSpec& tableSpec(std::string_view key) {
    const TableSpecs& catalog = tableCatalog();
    const auto found =
        std::find_if(catalog.begin(), catalog.end(), [key](const TableSpec& spec) { return spec.key == key; });
    assert(found != catalog.end());
    return *found;
}

Tables buildReportTables(const Analysis& analysis, const ReportOptions& options) {
    const auto buildInto = [&](Tables& tables, const TableSpecs& specs, TableScope scope) {
        TableInput input(analysis, options, scope);
        input.others = &tables;
        for (const TableSpec& spec : specs) {
            if (spec.scope == scope && (spec.hasCsv || spec.json.pointer || spec.report.section))
                tables.emplace(spec.key, spec.build(input));
        }
    };
    std::vector<Tables> byFamily = parallelMap(tableFamilies().size(), [&](size_t family) {
        Tables tables;
        for (const TableScope scope : {TableScope::Window, TableScope::Capture})
            buildInto(tables, tableFamilies()[family](), scope);
        return tables;
    });
    Tables all;
    for (Tables& tables : byFamily)
        all.merge(tables);
    buildInto(all, tableCatalog(), TableScope::OtherTables);
    return all;
}

} // namespace nsx
