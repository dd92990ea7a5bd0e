#pragma once

#include "core/import/pytorch/block_cutter.h"
#include "core/import/pytorch/event_fields.h"
#include "core/import/pytorch/trace_event.h"

namespace nsx {

/// Turns blocks of text into events. It keeps its buffers from one to the next, and belongs to one thread.
class BlockParser {
public:
    /// Errors name `path`. `isBareList` says that nothing closes the file but the list's bracket.
    BlockParser(QString path, bool isBareList) : m_path(std::move(path)), m_isBareList(isBareList) {}

    /// Replaces what `parsed` holds. Throws an Error where a second trace begins.
    void parse(TextBlock& block, EventBlock& parsed);

private:
    bool parseTogether(TextBlock& block, const FieldParser::Take& take);
    void parseOneByOne(const TextBlock& block, const FieldParser::Take& take, EventBlock& parsed);
    void readEnding(std::string_view rest, EventBlock& parsed) const;

    QString m_path;
    bool m_isBareList;
    FieldParser m_fields;
};

} // namespace nsx
