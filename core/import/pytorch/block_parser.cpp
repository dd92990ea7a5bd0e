#include "core/import/pytorch/block_parser.h"

#include "core/base/error.h"
#include "core/import/pytorch/event_decoder.h"
#include "core/import/pytorch/json_bounds.h"

namespace nsx {

static_assert(TextBlock::kPadding > FieldParser::kPadding);

void BlockParser::parse(TextBlock& block, EventBlock& parsed) {
    const auto clear = [&] {
        parsed.events.clear();
        parsed.texts.clear();
        parsed.invalid = 0;
    };
    const FieldParser::Take take = [&](const EventFields& fields) { decodeEvent(fields, parsed); };
    clear();
    if (block.isLast || !parseTogether(block, take)) {
        clear();
        parseOneByOne(block, take, parsed);
    }
}

/// As one list, which spares finding each event's bounds.
bool BlockParser::parseTogether(TextBlock& block, const FieldParser::Take& take) {
    const size_t size = withoutLastComma(block.text()).size() + 2;
    block.buffer[0] = '[';
    const char replaced = std::exchange(block.buffer[size - 1], ']');
    const bool isValid = m_fields.parseList({block.buffer.begin(), size}, take);
    block.buffer[size - 1] = replaced;
    return isValid;
}

void BlockParser::parseOneByOne(const TextBlock& block, const FieldParser::Take& take, EventBlock& parsed) {
    const std::string_view text = block.text();
    for (size_t at = text.find_first_not_of(", \n\r\t"); at < text.size();
         at = text.find_first_not_of(", \n\r\t", at)) {
        const size_t end = text[at] == '{' ? endOfContainer(text, at).value_or(at) : at;
        if (end > at && m_fields.parseOne(text.substr(at, end - at), take)) {
            at = end;
            continue;
        }
        const std::optional<size_t> next = firstEvent(text, at + 1);
        const std::string_view damaged = text.substr(at, next.value_or(text.size()) - at);
        if (valueOfKey(damaged, "traceEvents"))
            throw Error(m_path, Message::tr("The file holds several traces, one after another."),
                        Message::tr("Keep each in a file of its own, and open their folder."));
        if (!next && block.isLast)
            return readEnding(damaged, parsed);
        parsed.invalid += int64_t(eventsIn(damaged));
        at += damaged.size();
    }
    parsed.isCutShort = block.isLast;
}

/// `rest` follows the last valid event: the list's bracket, or an event that is invalid or was cut.
void BlockParser::readEnding(std::string_view rest, EventBlock& parsed) const {
    size_t bracket = rest.find(']');
    while (bracket != 0 && bracket != rest.npos && !withoutLastComma(rest.substr(0, bracket)).ends_with('}'))
        bracket = rest.find(']', bracket + 1);
    if (bracket != rest.npos) {
        parsed.invalid += bracket > 0 ? int64_t(eventsIn(rest.substr(0, bracket))) : 0;
        parsed.tail = rest.substr(bracket + 1);
    }
    parsed.isCutShort = bracket == rest.npos || !(m_isBareList || withoutLastComma(parsed.tail).ends_with('}'));
}

} // namespace nsx
