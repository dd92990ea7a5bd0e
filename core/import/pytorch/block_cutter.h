#pragma once

#include "core/base/containers/column.h"
#include "core/import/byte_stream.h"

#include <string>

namespace nsx {

/// A stretch of the list of events, in a buffer that a parser may change and read beyond.
struct TextBlock {
    /// The bytes that are spare after the text. One more is spare before it.
    static constexpr size_t kPadding = 128;

    Column<char> buffer;
    size_t size = 0;
    bool isLast = false; ///< It also holds whatever follows the list.

    std::string_view text() const { return {buffer.begin() + 1, size}; }
};

/// Reads a file in Chrome's trace format once, and cuts its list of events between two of them.
class BlockCutter {
public:
    /// Reads up to the list. Throws an Error that says what the file is where it has none.
    BlockCutter(const QString& path, size_t blockBytes);

    /// What stands before the list. Empty where the file is a bare list.
    const std::string& head() const { return m_head; }
    const ByteStream& stream() const { return m_stream; }

    /// False after the last. Throws an Error where no event ends within limits::kEventBytes.
    bool next(TextBlock& block);

private:
    /// Adds to the text of `block`. What it asks for doubles, so that searching the whole again stays linear.
    void readMore(TextBlock& block);

    QString m_path;
    size_t m_blockBytes;
    ByteStream m_stream;
    std::string m_head;
    std::string m_rest; ///< Read, and in no block yet.
    bool m_isAtEnd = false;
    bool m_isDone = false;
};

} // namespace nsx
