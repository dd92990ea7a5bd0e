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

Tables buildReportTables(const Analysis& analysis, const ReportOptions& options, TableScope scope,
                         const Tables* others) {
    std::vector<Tables> byFamily = parallelMap(tableFamilies().size(), [&](size_t family) {
        Tables built;
        TableInput input(analysis, options, scope);
        input.others = others;
        for (const TableSpec& spec : tableFamilies()[family]()) {
            if (spec.scope == scope && (spec.hasCsv || spec.json.pointer || spec.report.section))
                built.emplace(spec.key, spec.build(input));
        }
        return built;
    });
    Tables all;
    for (Tables& tables : byFamily)
        all.merge(tables);
    return all;
}

Tables buildReportTables(const Analysis& analysis, const ReportOptions& options, Tables ofCapture) {
    Tables all = ofCapture.empty() ? buildReportTables(analysis, options, TableScope::Capture) : std::move(ofCapture);
    all.merge(buildReportTables(analysis, options, TableScope::Window));
    all.merge(buildReportTables(analysis, options, TableScope::OtherTables, &all));
    return all;
}

} // namespace nsx
