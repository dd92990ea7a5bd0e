#include "core/import/pytorch/json_bounds.h"

#include "core/base/limits.h"

#include <algorithm>
#include <string>

namespace nsx {
namespace {

constexpr std::string_view kSpace = " \n\r\t";
constexpr std::string_view kPhaseKey = R"("ph")";

/// The place of the quote that closes the string. A bare quote inside one shows by what follows it.
std::optional<size_t> closingQuote(std::string_view text, size_t opening) {
    for (size_t at = opening + 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
        if (text[at] != '"')
            continue;
        const size_t next = skipSpace(text, at + 1);
        const bool isFollowedWell = next < text.size() && std::string_view(",:]}").find(text[next]) != text.npos;
        return isFollowedWell ? std::optional(at) : std::nullopt;
    }
    return std::nullopt;
}

bool isEventAt(std::string_view text, size_t brace) {
    const size_t before = text.substr(0, brace).find_last_not_of(kSpace);
    if ((before != text.npos && text[before] == ':') || !text.substr(skipSpace(text, brace + 1)).starts_with('"'))
        return false;
    const std::optional<size_t> end = endOfContainer(text, brace);
    return end && text.substr(brace, *end - brace).find(kPhaseKey) != text.npos;
}

} // namespace

size_t skipSpace(std::string_view text, size_t at) {
    while (at < text.size() && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t'))
        ++at;
    return at;
}

std::string_view withoutLastComma(std::string_view text) {
    return text.substr(0, text.find_last_not_of(", \n\r\t") + 1);
}

std::optional<size_t> endOfContainer(std::string_view text, size_t start) {
    int depth = 0;
    for (size_t at = start; at < text.size(); ++at) {
        switch (text[at]) {
        case '"':
            if (const std::optional<size_t> closing = closingQuote(text, at))
                at = *closing;
            else
                return std::nullopt;
            break;
        case '{':
        case '[':
            if (++depth > limits::kJsonDepth)
                return std::nullopt;
            break;
        case '}':
        case ']':
            if (--depth <= 0)
                return at + 1;
            break;
        case '\\': return std::nullopt;
        default: break;
        }
    }
    return std::nullopt;
}

std::optional<size_t> valueOfKey(std::string_view text, std::string_view key) {
    const std::string quoted = std::string(1, '"').append(key).append(1, '"');
    for (size_t at = text.find(quoted); at != text.npos; at = text.find(quoted, at + 1)) {
        if (const size_t colon = skipSpace(text, at + quoted.size()); text.substr(colon).starts_with(':'))
            return skipSpace(text, colon + 1);
    }
    return std::nullopt;
}

std::optional<size_t> firstEvent(std::string_view text, size_t from) {
    for (size_t at = text.find('{', from); at != text.npos; at = text.find('{', at + 1)) {
        if (isEventAt(text, at))
            return at;
    }
    return std::nullopt;
}

std::optional<size_t> lastEvent(std::string_view text) {
    for (size_t at = text.size(); at-- > 0;) {
        if (text[at] == '{' && isEventAt(text, at))
            return at;
    }
    return std::nullopt;
}

size_t eventsIn(std::string_view damaged) {
    size_t count = 0;
    for (size_t at = damaged.find(kPhaseKey); at != damaged.npos; at = damaged.find(kPhaseKey, at + 1))
        ++count;
    return std::max<size_t>(1, count);
}

} // namespace nsx
