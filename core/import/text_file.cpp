#include "core/import/text_file.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/import/file_probe.h"
#include <QStringDecoder>

namespace nsx {

QString decodeText(const QByteArray& bytes) {
    QStringDecoder decoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError())
        text = QString::fromLatin1(bytes);
    return text.remove(QChar(0xfeff)).replace("\r\n", "\n").replace('\r', '\n');
}

QString readTextFile(const QString& path) {
    constexpr qint64 kLargest = qint64(256) << 20;
    const auto file = openForReading(path, path);
    if (file->size() > kLargest)
        throw Error(path, Message::tr("A text file of over %1 is not read.").with(formatBytes(kLargest)),
                    Message::tr("Check the path."));
    return decodeText(file->readAll());
}

Json parseJsonObject(const QString& text, const QString& path) {
    constexpr int kDeepest = 64;
    const std::string bytes = text.toStdString();
    if (text.trimmed().isEmpty())
        throw Error(path, Message::tr("The file is empty."), Message::tr("It should hold a JSON object."));
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > kDeepest)
            throw Error(path, Message::tr("The JSON nests over %1 deep.").with(formatCount(kDeepest)),
                        Message::tr("Check the path."));
        return true;
    };
    Json json;
    try {
        json = Json::parse(bytes, limitDepth, true, true);
    } catch (const Json::parse_error& error) {
        const auto read = bytes.begin() + ptrdiff_t(std::min(error.byte > 0 ? error.byte - 1 : 0, bytes.size()));
        throw Error(
            path,
            Message::tr("Line %1 is not valid JSON.").with(formatCount(1 + std::count(bytes.begin(), read, '\n'))),
            Message::tr("Look there for a missing or trailing comma, a curly or single quote, a lone backslash or a "
                        "cut-off end."));
    } catch (const Json::out_of_range&) {
        throw Error(path, Message::tr("The JSON holds a number that is too large."),
                    Message::tr("Correct the number."));
    }
    if (!json.is_object())
        throw Error(path, Message::tr("The JSON is not an object."),
                    Message::tr("It should start with { and end with }."));
    return json;
}

} // namespace nsx
