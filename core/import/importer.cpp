#include "core/import/importer.h"

#include "core/base/files/input_file.h"

#include <QRegularExpression>

namespace nsx {

const Importer& importerFor(const QString& path) {
    for (const auto fits : {&Importer::recognises, &Importer::resembles}) {
        for (Format* format : formats()) {
            if ((format().*fits)(path))
                return format();
        }
    }
    return formats().front()();
}

bool looksLikeATrace(const QString& path) {
    // Any trace in Chrome's format, but for our own export for Perfetto.
    static const QRegularExpression json(
        R"re((?s)\A(?!\{"displayTimeUnit":"ns","traceEvents")\s*\{(.*"traceEvents"|\s*"schemaVersion")\s*:)re");
    constexpr qint64 kBeginningBytes = 4096;
    const QByteArray start = peekAt(path, kBeginningBytes);
    const auto recognises = [&](Format* format) { return format().recognises(path); };
    return std::any_of(formats().begin(), formats().end(), recognises) || isGzip(start) ||
           json.match(QString::fromLatin1(start)).hasMatch();
}

void refuseLfsPointer(const QString& path, QByteArrayView start) {
    if (start.startsWith("version https://git-lfs"))
        throw Error(path, Message::tr("This is a Git LFS pointer, not the file that it stands for."),
                    Message::tr("Fetch that with `git lfs pull`."));
}

} // namespace nsx
