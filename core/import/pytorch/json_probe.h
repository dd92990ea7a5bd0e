#pragma once

#include <QString>

#include <string_view>

// Tells by a file's first bytes, unpacked, what kind of JSON it is.

namespace nsx {

/// `text` from its first value on: without a byte order mark and white space.
std::string_view jsonIn(std::string_view text);

/// Whether the text has a key that PyTorch's profiler writes beside the events.
bool hasPytorchKeys(std::string_view text);

bool isJsonFile(const QString& path);
/// Whether it is a trace of PyTorch's profiler, whole or damaged.
bool isFromPytorch(const QString& path);

/// `path` with `*` in place of the host's name, where the profiler has named the file HOST_PID.TIME.pt.trace.json.
QString withoutHostName(const QString& path);

/// Each throws an Error that says what the file is instead. `start` is its text, or all that was searched of it.
[[noreturn]] void refuseWithoutEvents(const QString& path, std::string_view start, bool isWhole);
[[noreturn]] void refuseForeignEvents(const QString& path);

} // namespace nsx
