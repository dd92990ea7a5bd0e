#include "core/import/nsys/file_probe.h"

#include "core/base/error.h"
#include "core/base/files/input_file.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/import/importer.h"
#include "core/import/sqlite/database_header.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace nsx {
namespace {

constexpr const char* kReportMagic = "NVIDIA Tegra Profiler Report";

void refuseIfRecognised(const QByteArray& header, const QString& shownPath) {
    refuseLfsPointer(shownPath, header);
    if (header.contains("QuadD") || shownPath.endsWith(".qdstrm", Qt::CaseInsensitive)) {
        throw Error(
            shownPath, Message::tr("This is a raw .qdstrm stream, which an nsys without its importer leaves behind."),
            Message::tr(
                "Convert it with `QdstrmImporter -i FILE.qdstrm`, from the host folder of the same Nsight Systems, "
                "and then run `nsys export --type sqlite`."));
    }
    for (const char* magic : {"PK\x03\x04", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd", "BZh"}) {
        if (header.startsWith(magic))
            throw Error(shownPath, Message::tr("This is an archive, and only gzip is unpacked here."),
                        Message::tr("Unpack it, and open the export inside."));
    }
}

void requireAllPages(const QByteArray& header, qint64 size, const QString& shownPath) {
    constexpr qint64 kSmallestPage = 512;
    const qint64 expected = committedSize(header).value_or(kSmallestPage);
    if (size < expected) {
        throw Error(shownPath,
                    Message::tr("The file is cut short: it has %1 of the %2 that its header promises.")
                        .with(formatBytes(double(size)), formatBytes(double(expected))),
                    Message::tr("The copy or the export was incomplete. Copy it again, or repeat `nsys export`."));
    }
}

} // namespace

bool isNsysReport(const QString& path) {
    return path.endsWith(".nsys-rep", Qt::CaseInsensitive) || path.endsWith(".qdrep", Qt::CaseInsensitive);
}

bool isFromNsys(const QString& path) {
    static const QRegularExpression ending(R"(\.(sqlite3?(-wal|\.gz)?|nsys-rep|qdrep|qdstrm)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QByteArray header = peekAt(path, kDatabaseHeaderSize);
    return isDatabase(header) || header.startsWith(kReportMagic) ||
           (QFileInfo(path).size() > 0 && path.contains(ending));
}

QString exportCommand(const QString& report) {
    const QFileInfo file(report);
    const QString stem = (file.fileName().startsWith('-') ? "./" : "") + file.completeBaseName();
    return fill("nsys export --type sqlite --include-json true --output %1 %2", shellWord(stem + ".sqlite"),
                shellWord(stem + ".nsys-rep"));
}

void requireDatabase(const QString& path, const QString& shownPath) {
    const QByteArray header = openForReading(path, shownPath)->read(kDatabaseHeaderSize);
    if (header.isEmpty())
        throw Error(shownPath, Message::tr("The file is empty."),
                    Message::tr("Copy it again, or repeat `nsys export`."));
    if (header.startsWith(kReportMagic)) {
        throw Error(shownPath, Message::tr("This is an .nsys-rep report, not an SQLite export."),
                    Message::tr("Export it where Nsight Systems is installed:\n%1").with(exportCommand(shownPath)));
    }
    if (!isDatabase(header)) {
        refuseIfRecognised(header, shownPath);
        // The exporter writes the header last.
        if (header.count('\0') == header.size())
            throw Error(shownPath,
                        Message::tr("The export is unfinished, or its header is damaged: it starts with zeros, as when "
                                    "`nsys export` is killed."),
                        Message::tr("Repeat `nsys export`, and check its exit status."));
        throw Error(shownPath, Message::tr("This is not an SQLite export of Nsight Systems, or its header is damaged."),
                    Message::tr("Make one with `nsys export --type sqlite REPORT.nsys-rep`."));
    }
    // While a log is pending, the header may count pages that are still in it.
    if (QFileInfo(path + "-wal").size() == 0)
        requireAllPages(header, QFileInfo(path).size(), shownPath);
}

} // namespace nsx
