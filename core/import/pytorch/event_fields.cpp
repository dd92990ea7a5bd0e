#include "core/import/pytorch/event_fields.h"

#include "core/base/limits.h"
#include "core/import/pytorch/eight_letters.h"

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace nsx {
namespace {

namespace ondemand = simdjson::ondemand;
using Key = EventFields::Key;

/// In the order of EventFields::Key.
constexpr std::array<std::string_view, EventFields::KeyCount> kKeyTexts = {"ph",
                                                                           "cat",
                                                                           "name",
                                                                           "pid",
                                                                           "tid",
                                                                           "ts",
                                                                           "dur",
                                                                           "args",
                                                                           "name",
                                                                           "device",
                                                                           "stream",
                                                                           "correlation",
                                                                           "bytes",
                                                                           "grid",
                                                                           "block",
                                                                           "registers per thread",
                                                                           "shared memory",
                                                                           "graph id",
                                                                           "Input Dims",
                                                                           "Input type",
                                                                           "Collective name",
                                                                           "In msg nelems",
                                                                           "Out msg nelems",
                                                                           "dtype",
                                                                           "Group size",
                                                                           "Process Group Name",
                                                                           "Process Group Ranks",
                                                                           "wait_on_stream",
                                                                           "wait_on_cuda_event_record_corr_id",
                                                                           "Device Type",
                                                                           "Device Id",
                                                                           "Bytes",
                                                                           "Total Allocated",
                                                                           "Total Reserved"};
static_assert(kKeyTexts[Key::TotalReserved] == "Total Reserved");
static_assert(FieldParser::kPadding >= simdjson::SIMDJSON_PADDING);

/// A hash table by a key's first two letters, which compares eight at a time: a gigabyte has 50 million keys.
class KeyTable {
public:
    constexpr KeyTable(Key first, Key last) {
        m_slots.fill({0, 0, Key::KeyCount});
        for (size_t key = first; key < last; ++key) {
            const std::string_view text = kKeyTexts[key];
            Word word{};
            Word mask{};
            for (size_t i = 0; i < std::min(word.size(), text.size() + 1); ++i) {
                word[i] = i < text.size() ? text[i] : '"';
                mask[i] = '\xff';
            }
            uint8_t slot = slotOf(text.data());
            while (m_slots[slot].key != Key::KeyCount)
                ++slot;
            m_slots[slot] = {std::bit_cast<uint64_t>(word), std::bit_cast<uint64_t>(mask), Key(key)};
        }
    }

    /// KeyCount for none. `text` follows the opening quote, and is padded.
    Key find(const char* text) const {
        uint64_t word = 0;
        std::memcpy(&word, text, sizeof word);
        // A free slot has no mask, and so ends the search.
        for (uint8_t at = slotOf(text);; ++at) {
            const Slot& slot = m_slots[at];
            if ((word & slot.mask) == slot.word && (slot.mask != UINT64_MAX || isWhole(kKeyTexts[slot.key], text)))
                return slot.key;
        }
    }

private:
    using Word = std::array<char, sizeof(uint64_t)>;
    /// It has no defaults, as GCC 12 loses them in a constant array.
    struct Slot {
        uint64_t word;
        uint64_t mask;
        Key key;
    };

    static constexpr uint8_t slotOf(const char* text) { return uint8_t(uint8_t(text[0]) * 29 + uint8_t(text[1])); }
    static bool isWhole(std::string_view key, const char* text) {
        return text[key.size()] == '"' && key == std::string_view(text, key.size());
    }

    std::array<Slot, 256> m_slots{};
};

constexpr KeyTable kEventKeys(Key::Phase, Key::NameArgument);
constexpr KeyTable kArgumentKeys(Key::NameArgument, Key::KeyCount);
constexpr KeyTable kNoKeys(Key::KeyCount, Key::KeyCount);

/// Reads eight letters at a time, so the text must be padded.
const char* skipDigits(const char* text) {
    for (;; text += sizeof(uint64_t)) {
        if (const uint64_t others = EightLetters(text).nonDigits())
            return text + std::countr_zero(others) / 8;
    }
}

/// Digits, and at most one point among them.
bool isPlainNumber(std::string_view token) {
    const char* const end = token.data() + token.size();
    const char* point = skipDigits(token.data());
    return point != token.data() &&
           (point == end || (*point == '.' && point + 1 != end && skipDigits(point + 1) == end));
}

} // namespace

// NOLINTBEGIN(performance-move-const-arg): simdjson's results give up their values only as rvalues.
/// simdjson's On Demand reader checks only what it is asked for, so this visits every value of the events that we use.
/// That is still quicker than building its tree, and leaves a time's digits as they are.
class FieldParser::Walker {
public:
    bool start(std::string_view text, ondemand::document& document) {
        m_hasEscapes = text.find('\\') != text.npos;
        const simdjson::error_code error =
            m_parser.iterate(text.data(), text.size(), text.size() + kPadding).get(document);
        if (error == simdjson::MEMALLOC)
            throw std::bad_alloc();
        return !error;
    }

    bool readEvent(simdjson::simdjson_result<ondemand::object> parsed, const Take& take) {
        m_fields.clear();
        ondemand::object event;
        if (std::move(parsed).get(event) || !readObject(event, kEventKeys, 1))
            return false;
        take(m_fields);
        return true;
    }

private:
    // Results are used where they lie: copying one out costs a fifth of the whole time.
    bool readObject(ondemand::object& object, const KeyTable& wanted, int depth) {
        for (auto field : object) {
            if (field.error())
                return false;
            ondemand::field&& parsed = std::move(field).value_unsafe();
            const Key key = wanted.find(parsed.key().raw());
            const std::string_view text =
                readValue(parsed.value(), key == Key::Arguments ? kArgumentKeys : kNoKeys, depth);
            if (!text.data())
                return false;
            if (key != Key::KeyCount)
                m_fields.set(key, text);
            // There are two arrows for each kernel, and nothing of them is used.
            if (key == Key::Phase && (text == "s" || text == "f"))
                break;
        }
        return true;
    }

    /// Its text, which has no data where it is not valid.
    std::string_view readValue(ondemand::value& value, const KeyTable& wanted, int depth) {
        std::string_view text = value.raw_json_token();
        while (text.size() > 1 && uint8_t(text.back()) <= ' ')
            text.remove_suffix(1);
        if (text.starts_with('"') && (!m_hasEscapes || text.find('\\') == text.npos))
            return {text.data() + 1, text.size() - 2};
        return isPlainNumber(text) ? text : readRarerValue(value, wanted, depth, text);
    }

    std::string_view readRarerValue(ondemand::value& value, const KeyTable& wanted, int depth, std::string_view token) {
        bool isValid = false;
        if (token.starts_with('"')) {
            isValid = !value.get_string().get(token);
        } else if (ondemand::object object; token.starts_with('{')) {
            isValid =
                depth < limits::kJsonDepth && !value.get_object().get(object) && readObject(object, wanted, depth + 1);
        } else if (const char* next = nullptr; token.starts_with('[')) {
            isValid = depth < limits::kJsonDepth && readList(value, depth + 1) && !value.current_location().get(next);
            token = isValid ? std::string_view(token.data(), next) : token;
        } else {
            isValid = token == "null" || token == "true" || token == "false" || !value.get_double().error();
        }
        return isValid ? token : std::string_view();
    }

    bool readList(ondemand::value& value, int depth) {
        ondemand::array list;
        if (value.get_array().get(list))
            return false;
        for (auto item : list) {
            if (item.error())
                return false;
            ondemand::value&& parsed = std::move(item).value_unsafe();
            if (!readValue(parsed, kNoKeys, depth).data())
                return false;
        }
        return true;
    }

    ondemand::parser m_parser;
    EventFields m_fields;
    bool m_hasEscapes = false;
};
// NOLINTEND(performance-move-const-arg)

FieldParser::FieldParser() : m_walker(std::make_unique<Walker>()) {}
FieldParser::~FieldParser() = default;

bool FieldParser::parseOne(std::string_view object, const Take& take) {
    ondemand::document document;
    return m_walker->start(object, document) && m_walker->readEvent(document.get_object(), take);
}

bool FieldParser::parseList(std::string_view list, const Take& take) {
    ondemand::document document;
    ondemand::array events;
    if (!m_walker->start(list, document) || document.get_array().get(events))
        return false;
    for (auto event : events) {
        if (!m_walker->readEvent(event.get_object(), take))
            return false;
    }
    // Nothing may be left after the list.
    return document.current_location().error() == simdjson::OUT_OF_BOUNDS;
}

} // namespace nsx
