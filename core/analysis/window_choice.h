#pragma once

#include "core/analysis/names/engines.h"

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
    /// Only the steps of this class.
    std::optional<StepClass> kind;

    /// `auto`, `all` or `A:B`, with times such as `1.5s`, `900ms`, `20us` and `7ns`. Nothing where `text` is none of
    /// those, or B is not after A.
    static std::optional<WindowChoice> parse(const QString& text);
    /// What `parse` reads back exactly, but for the class.
    QString toString() const;
    /// The same, of all classes or of one.
    WindowChoice ofClass(std::optional<StepClass> only) const { return {mode, start, end, only}; }

    bool operator==(const WindowChoice&) const = default;
};

/// A time with its unit, such as `1.5s` or `20us`.
std::optional<Nanos> parseClockTime(const QString& text);
/// Exact to the nanosecond, and as short as that allows: "1.5s".
QString formatClockTime(Nanos time);

} // namespace nsx
