#pragma once

#include <QString>

#include <string>
#include <string_view>

namespace nsx {

/// The path of a source file or a library, with `~` for a home folder and forward slashes, so that no report shows
/// whose it was.
std::string withoutHome(std::string_view path);

/// Only the program's own name: a process that retitles itself may show its folder and its arguments.
inline QString programName(const QString& title) {
    return title.section(' ', 0, 0).section('/', -1);
}

} // namespace nsx
