#include "core/base/files/text_file.h"

#include "core/base/error.h"
#include "core/base/files/input_file.h"
#include "core/base/format.h"
#include "core/base/json.h"
#include "core/base/limits.h"

#include <QStringDecoder>

namespace nsx {

QString decodeText(const QByteArray& bytes, const QString& path) {
    QStringDecoder decoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError())
        throw Error(path, Message::tr("The text is not valid UTF-8."), Message::tr("Save the file as UTF-8."));
    // Looking for them is quicker than a pass that replaces none.
    if (text.contains(QChar(0xfeff)))
        text.remove(QChar(0xfeff));
    if (text.contains('\r'))
        text.replace("\r\n", "\n").replace('\r', '\n');
    return text;
}

QString readTextFile(const QString& path) {
    const auto file = openForReading(path, path);
    if (file->size() > limits::kTextFileBytes)
        throw Error(path,
                    Message::tr("It has %1, and a text file of over %2 is not read.")
                        .with(formatBytes(double(file->size())), formatBytes(limits::kTextFileBytes)),
                    Message::tr("Keep only the part that you need, such as the samples taken during the capture."));
    return decodeText(file->readAll(), path);
}

Json parseJsonObject(const QString& text, const QString& path) {
    const std::string bytes = text.toStdString();
    if (text.trimmed().isEmpty())
        throw Error(path, Message::tr("The file is empty."), Message::tr("It should hold a JSON object."));
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&) {
        if (depth > limits::kJsonDepth)
            throw Error(
                path, Message::tr("The JSON nests over %1 deep.").with(formatCount(limits::kJsonDepth)),
                Message::tr("No file that is read here needs that. Choose the right file, or flatten this one."));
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
