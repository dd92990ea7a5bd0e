#include "core/import/nsys/file_probe.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtEndian>

namespace nsx {
namespace {

constexpr qint64 kHeaderSize = 100;
constexpr QByteArrayView kDatabaseMagic("SQLite format 3", 16);
constexpr const char* kReportMagic = "NVIDIA Tegra Profiler Report";
constexpr const char* kGzipMagic = "\x1f\x8b";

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

/// The database's size at its last commit. The page count is current only while the two change counters agree.
std::optional<qint64> committedSize(const QByteArray& header) {
    if (header.size() < kHeaderSize || header.mid(24, 4) != header.mid(92, 4))
        return std::nullopt;
    const qint64 pageSize = qFromBigEndian<quint16>(header.constData() + 16);
    return qFromBigEndian<quint32>(header.constData() + 28) * (pageSize == 1 ? 65536 : pageSize);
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
    return readHeader(path, shownPath).startsWith(kGzipMagic);
}

bool wasLeftMidWrite(const QString& path) {
    // More than a tool that copies in blocks would pad it with.
    constexpr qint64 kSlack = 64 << 10;
    const qint64 size = QFileInfo(path).size();
    return QFileInfo(path + "-wal").size() == 0 && size > committedSize(readHeader(path, path)).value_or(size) + kSlack;
}

bool looksLikeATrace(const QString& path) {
    static const QRegularExpression ending(R"(\.(sqlite3?(-wal|\.gz)?|nsys-rep|qdrep|qdstrm|pt\.trace\.json(\.gz)?)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    // Any trace in Chrome's format, but for our own export for Perfetto.
    static const QRegularExpression json(
        R"re((?s)\A(?!\{"displayTimeUnit":"ns","traceEvents")\s*\{.*"(schemaVersion|traceEvents)"\s*:)re");
    constexpr qint64 kBeginningBytes = 4096;
    QFile file(path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(kBeginningBytes) : QByteArray();
    return header.startsWith(kDatabaseMagic) || header.startsWith(kReportMagic) || header.startsWith(kGzipMagic) ||
           json.match(QString::fromLatin1(header)).hasMatch() || (file.size() > 0 && path.contains(ending));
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
    if (header.startsWith(kReportMagic)) {
        throw Error(shownPath, Message::tr("This is an .nsys-rep report, not an SQLite export."),
                    Message::tr("Export it where Nsight Systems is installed:\n%1").with(exportCommand(shownPath)));
    }
    if (!header.startsWith(kDatabaseMagic)) {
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
