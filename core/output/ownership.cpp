#include "core/output/ownership.h"

#include "core/base/parallel.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace nsx {
namespace {

QByteArray checksumOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
}

/// Nothing for what is no readable file, or is far larger than any of ours.
std::optional<QByteArray> contentsOf(const QString& path) {
    constexpr qint64 kLargest = qint64(256) << 20;
    QFile file(path);
    const bool isRead = QFileInfo(path).isFile() && file.size() <= kLargest && file.open(QIODevice::ReadOnly);
    return isRead ? std::optional(file.readAll()) : std::nullopt;
}

/// For a folder without a record, such as one that version 0.1.0 wrote: how each of our files begins.
bool bearsOurMark(const OutputFile& file, const QByteArray& found) {
    static const QHash<QString, QRegularExpression> beginnings = {
        {"report.md", QRegularExpression(R"(\A# Nsight Systems LLM Hotspot Report\n\n> )")},
        {"report.json",
         QRegularExpression(R"(\A\{\n  "format_version": \d+,\n  "tool": \{\n    "name": "nsys-llm-explain",)")},
        {"report.html",
         QRegularExpression(R"((?s)\A<!doctype html>\n.*</title>\n<h1>Nsight Systems LLM Hotspot Report</h1>)")},
        {"comparison.md", QRegularExpression(R"(\A# Nsight Systems LLM Run Comparison\n\n> )")},
        {"comparison.html",
         QRegularExpression(R"((?s)\A<!doctype html>\n.*</title>\n<h1>Nsight Systems LLM Run Comparison</h1>)")},
        {"comparison.json",
         QRegularExpression(R"(\A\{\n  "format_version": \d+,\n  "generated_at": ".*",\n  "basis": )")},
        {"tables/bridge.csv", QRegularExpression(R"(\Apart,item,class,baseline_ms,candidate_ms,delta_ms\b)")}};
    constexpr qsizetype kBeginningBytes = 8192;
    if (const auto beginning = beginnings.constFind(file.path); beginning != beginnings.cend()) {
        static const QRegularExpression lastLine(R"(\n(- )?Written by nsys-llm-explain .*\n\z)");
        return beginning->match(QString::fromUtf8(found.left(kBeginningBytes))).hasMatch() &&
               (file.path != "report.md" || lastLine.match(QString::fromUtf8(found.right(kBeginningBytes))).hasMatch());
    }
    // A table's columns only grow, so an earlier header begins today's. A column or two could be anyone's.
    const QByteArray header = found.left(found.indexOf('\n'));
    return file.bytes && header.count(',') >= 2 &&
           (file.bytes->startsWith(header + ',') || file.bytes->startsWith(header + '\n'));
}

} // namespace

Ownership::Ownership(const QString& folder, const QString& kind)
    : m_folder(folder), m_record('.' + kind + ".sha256"), m_pageRecord('.' + kind + ".html.sha256") {
    static const QRegularExpression line(R"(^([0-9a-f]{64})  (.+)$)", QRegularExpression::MultilineOption);
    for (const QString& name : {m_record, m_pageRecord}) {
        const QString record = QString::fromUtf8(contentsOf(pathOf(name)).value_or(QByteArray()));
        for (const QRegularExpressionMatch& match : line.globalMatch(record)) {
            m_checksums[match.captured(2)] = match.captured(1).toLatin1();
            m_checksums[name] = checksumOf(record.toUtf8());
        }
    }
}

bool Ownership::isOurs(const OutputFile& file) const {
    const std::optional<QByteArray> found = contentsOf(pathOf(file.path));
    if (!found)
        return false;
    if (found == file.bytes)
        return true;
    if (!m_checksums.contains(m_record) && !m_checksums.contains(file.path))
        return bearsOurMark(file, *found);
    return m_checksums.value(file.path) == checksumOf(*found);
}

OutputFiles Ownership::recordsOf(const OutputFiles& files) const {
    QMap<QString, QByteArray> pages;
    QMap<QString, QByteArray> others;
    const std::vector<QByteArray> checksums =
        parallelMap(files.size(), [&](size_t i) { return checksumOf(files[i].bytes.value_or(QByteArray())); });
    for (size_t i = 0; i < files.size(); ++i) {
        if (const OutputFile& file = files[i]; file.bytes)
            (file.path.endsWith(".html") ? pages : others)[file.path] = checksums[i] + "  " + file.path.toUtf8() + '\n';
    }
    return {{m_pageRecord, pages.isEmpty() ? std::nullopt : std::optional(pages.values().join())},
            {m_record, others.values().join()}};
}

} // namespace nsx
