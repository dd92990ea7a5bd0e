#pragma once

#include <QString>

#include <nlohmann/json_fwd.hpp>

// Small text files that people write, and save with whatever editor they have.

namespace nsx {

/// UTF-8, or what a byte order mark says; else an Error that names `path`. Lines end in \n, and there is no mark.
QString decodeText(const QByteArray& bytes, const QString& path);

/// Throws an Error where the file cannot be read, or is far too large to be what was meant.
QString readTextFile(const QString& path);

/// Comments are allowed. Throws an Error, which names `path` and the line, unless `text` is a JSON object.
nlohmann::ordered_json parseJsonObject(const QString& text, const QString& path);

} // namespace nsx
