#pragma once

#include <QString>

#include <nlohmann/json.hpp>

namespace nsx {

/// QJsonObject sorts its keys and has no unsigned 64-bit integers; this keeps both.
using Json = nlohmann::ordered_json;

template <typename T>
Json orNull(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

} // namespace nsx

template <>
struct nlohmann::adl_serializer<QString> {
    template <typename AnyJson>
    static void to_json(AnyJson& json, const QString& text) { // NOLINT(readability-identifier-naming)
        json = text.toStdString();
    }
    template <typename AnyJson>
    static void from_json(const AnyJson& json, QString& text) { // NOLINT(readability-identifier-naming)
        text = QString::fromStdString(json.template get<std::string>());
    }
};
