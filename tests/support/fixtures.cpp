#include "tests/support/fixtures.h"

#include "tests/support/database.h"

#include <QDir>
#include <QFileInfo>

namespace nsx::test {

QString fixture(const QString& name) {
    for (const char* folder : {NSX_FIXTURES, NSX_SAMPLES}) {
        for (const char* ending : {".sqlite", ""}) {
            if (QString path = QDir(folder).filePath(name + ending); QFileInfo::exists(path))
                return path;
        }
    }
    qFatal("There is no fixture %s.", qPrintable(name));
}

QStringList allFixtures() {
    return QDir(NSX_FIXTURES).entryList({"*.sqlite"}) + QDir(NSX_SAMPLES).entryList({"*.sqlite", "*.json.gz"})
           << "host_code/two"
           << "host_code/collector"
           << "host_code/side_collector_gil"
           << "host_code/sync.json"
           << "pytorch/straggler"
           << "pytorch/serial_kv8k.pt.trace.json";
}

QString folderOfFixtures(const QStringList& names) {
    QString folder = QFileInfo(scratchPath("x")).path();
    for (const QString& name : names)
        putLink(fixture(name), folder + '/' + QFileInfo(fixture(name)).fileName());
    return folder;
}

QString sourcePath(const QString& relative) {
    return NSX_TESTS "/" + relative;
}

QString editedCopy(const QString& name, const QStringList& statements) {
    const QString original = fixture(name);
    QString copy = scratchFile(QFileInfo(original).fileName(), readFile(original));
    std::vector<SqlStatement> edits;
    for (const QString& sql : statements)
        edits.push_back({sql});
    execute(copy, edits);
    return copy;
}

RunPtr openPath(const QString& path, const RunOptions& options) {
    Progress progress;
    return openRun({path}, options, progress);
}

RunPtr openFixture(const QString& name, const RunOptions& options) {
    return openPath(fixture(name), options);
}

} // namespace nsx::test
