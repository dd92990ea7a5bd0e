#pragma once

#include <optional>
#include <string_view>

// Finds where values begin and end in text that is mostly JSON. Whether one is valid is left to a parser.

namespace nsx {

/// The first place from `at` that is not white space, or the text's size.
size_t skipSpace(std::string_view text, size_t at);
/// `text` without the white space and the commas at its end.
std::string_view withoutLastComma(std::string_view text);

/// One past the object or array that opens at `start`. Nothing where it does not close, nests deeper than
/// limits::kJsonDepth, or has a string that plainly lost its bounds. So trying every bracket of a text costs at most
/// that depth times its length.
std::optional<size_t> endOfContainer(std::string_view text, size_t start);

/// Where the value of the first `"key":` begins, at any depth.
std::optional<size_t> valueOfKey(std::string_view text, std::string_view key);

/// Where the first event from `from` on begins, and where the last one does: an object with a `ph` that is no key's
/// value.
std::optional<size_t> firstEvent(std::string_view text, size_t from);
std::optional<size_t> lastEvent(std::string_view text);
/// How many events a damaged stretch seems to have held: at least one.
size_t eventsIn(std::string_view damaged);

} // namespace nsx
