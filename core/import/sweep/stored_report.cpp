#include "core/import/sweep/stored_report.h"

#include "core/base/files/input_file.h"
#include "core/base/files/text_file.h"
#include "core/base/json.h"
#include "core/import/importer.h"

#include <QDir>

namespace nsx {

bool beginsAsReport(const QString& path) {
    const QByteArray start = peekAtText(path, 1024);
    return start.contains(R"("format_version")") && start.contains(R"("nsys-llm-explain")") &&
           start.contains(R"("trace")") && !importerFor(path).recognises(path);
}

bool isStoredReport(const QString& path) {
    return path.endsWith("report.json") ? !importerFor(path).recognises(path) : beginsAsReport(path);
}

bool isTraceOfReportIn(const QStringList& folders, const QString& report) {
    try {
        const Json json = parseJsonObject(readTextFile(report), report);
        const QString name = QFileInfo(json.at("trace").at("files").at(0).at("path").get<QString>()).fileName();
        // A report has an asterisk where the name held the host's.
        return !name.isEmpty() && std::any_of(folders.begin(), folders.end(), [&](const QDir& folder) {
            return folder.exists(name) || !folder.entryList({name}, QDir::Files).isEmpty();
        });
    } catch (const Error&) {
        return false;
    } catch (const Json::exception&) {
        return false;
    }
}

} // namespace nsx
