#pragma once

#include "core/trace/span.h"

#include <QString>

#include <optional>

namespace nsx {

/// What the user asked to have analysed.
struct WindowChoice {
    enum Mode { Auto, All, Range };
    Mode mode = Auto;
    /// On the export's own clock. A missing one means the first, or the last, operation.
    std::optional<Nanos> start;
    std::optional<Nanos> end;

    /// `auto`, `all` or `A:B`, with times such as `1.5s`, `900ms`, `20us` and `7ns`. Nothing where `text` is none of
    /// those, or B is not after A.
    static std::optional<WindowChoice> parse(const QString& text);
    /// What `parse` reads back exactly.
    QString toString() const;

    bool operator==(const WindowChoice&) const = default;
};

/// Exact to the nanosecond, and as short as that allows: "1.5s".
QString formatClockTime(Nanos time);

} // namespace nsx
