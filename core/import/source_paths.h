#pragma once

#include <string>
#include <string_view>

namespace nsx {

/// The path of a source file or a library, with `~` for a home folder and forward slashes, so that no report shows
/// whose it was.
std::string withoutHome(std::string_view path);

} // namespace nsx
