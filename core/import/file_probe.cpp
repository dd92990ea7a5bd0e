#include "core/import/file_probe.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <QtEndian>

namespace nsx {
namespace {

constexpr qint64 kHeaderSize = 100;

QByteArray readHeader(const QString& path, const QString& shownPath) {
    return openForReading(path, shownPath)->read(kHeaderSize);
}

void refuseIfRecognised(const QByteArray& header, const QString& shownPath) {
    if (header.startsWith("version https://git-lfs"))
        throw Error(shownPath, Message::tr("This is a Git LFS pointer, not the file that it stands for."),
                    Message::tr("Fetch that with `git lfs pull`."));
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
    qint64 expected = 512;
    if (header.size() == kHeaderSize) {
        const qint64 pageSize = qFromBigEndian<quint16>(header.constData() + 16);
        // The page count is current only while the two change counters agree.
        const bool isCountValid = header.mid(24, 4) == header.mid(92, 4);
        const qint64 pages = isCountValid ? qFromBigEndian<quint32>(header.constData() + 28) : 1;
        expected = pages * (pageSize == 1 ? 65536 : pageSize);
    }
    if (size < expected) {
        throw Error(shownPath,
                    Message::tr("The file is cut short: it has %1 of the %2 that its header promises.")
                        .with(formatBytes(double(size)), formatBytes(double(expected))),
                    Message::tr("The copy or the export was incomplete. Copy it again, or repeat `nsys export`."));
    }
}

} // namespace

void requireOrdinaryFile(const QString& path, const QString& shownPath) {
    const QFileInfo info(path);
    if (!info.exists())
        throw Error(shownPath, Message::tr("There is no such file."), Message::tr("Check the path."));
    // Opening a pipe or a device could block for ever.
    if (!info.isFile())
        throw Error(shownPath, Message::tr("This is not an ordinary file."), Message::tr("Give the path of a file."));
}

std::unique_ptr<QFile> openForReading(const QString& path, const QString& shownPath) {
    requireOrdinaryFile(path, shownPath);
    auto file = std::make_unique<QFile>(path);
    if (!file->open(QIODevice::ReadOnly))
        throw Error(shownPath, Message::tr("The file cannot be read: %1.").with(file->errorString()),
                    Message::tr("Check its permissions."));
    return file;
}

bool isGzip(const QString& path, const QString& shownPath) {
    return readHeader(path, shownPath).startsWith("\x1f\x8b");
}

QString exportCommand(const QString& report) {
    const QFileInfo file(report);
    const QString stem = (file.fileName().startsWith('-') ? "./" : "") + file.completeBaseName();
    return fill("nsys export --type sqlite --include-json true --output %1 %2", shellWord(stem + ".sqlite"),
                shellWord(stem + ".nsys-rep"));
}

void requireDatabase(const QString& path, const QString& shownPath) {
    const QByteArray header = readHeader(path, shownPath);
    if (header.isEmpty())
        throw Error(shownPath, Message::tr("The file is empty."),
                    Message::tr("Copy it again, or repeat `nsys export`."));
    if (header.startsWith("NVIDIA Tegra Profiler Report")) {
        throw Error(shownPath, Message::tr("This is an .nsys-rep report, not an SQLite export."),
                    Message::tr("Export it where Nsight Systems is installed:\n%1").with(exportCommand(shownPath)));
    }
    if (!header.startsWith(QByteArrayView("SQLite format 3", 16))) {
        refuseIfRecognised(header, shownPath);
        throw Error(shownPath, Message::tr("This is not an SQLite export of Nsight Systems, or its header is damaged."),
                    Message::tr("Make one with `nsys export --type sqlite REPORT.nsys-rep`."));
    }
    // While a log is pending, the header may count pages that are still in it.
    if (QFileInfo(path + "-wal").size() == 0)
        requireAllPages(header, QFileInfo(path).size(), shownPath);
}

} // namespace nsx
