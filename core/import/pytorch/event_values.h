#pragma once

#include "core/trace/span.h"

#include <optional>
#include <string_view>

// Values as PyTorch's profiler has written them over the years.

namespace nsx {

/// Decimal microseconds, rounded to the nanosecond, without passing through a double unless they have an exponent.
std::optional<Nanos> parseMicroseconds(std::string_view digits);

/// Nothing unless all of `text` is a whole number of at most 18 digits.
std::optional<int64_t> numberIn(std::string_view text);
/// The next whole number of a list, which then loses all up to its end.
std::optional<int64_t> takeNumber(std::string_view& list);

/// A process or a thread: "24572", "stream 7". Any other text gives a negative number of its own.
int idInText(std::string_view text);

/// The size of an element, by either of its type's names: "BFloat16" or "c10::BFloat16", "Long" or "long int".
std::optional<int> elementBytesOf(std::string_view type);

/// Whether an event that calls itself an operator is a `record_function` range, as all were until 2022.
bool isLabelName(std::string_view name, bool isOldestSchema);

} // namespace nsx
