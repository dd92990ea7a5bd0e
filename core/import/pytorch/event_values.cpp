#include "core/import/pytorch/event_values.h"

#include "core/import/event_clock.h"
#include "core/import/pytorch/eight_letters.h"

#include <QByteArrayView>

#include <array>
#include <cctype>
#include <cmath>

namespace nsx {
namespace {

bool isDigit(char c) {
    return uint8_t(c - '0') <= 9;
}

/// Eight digits in three multiplications, by pairs, then fours, then all. Nothing where one is no digit.
std::optional<int64_t> eightDigitsAt(const char* text) {
    const EightLetters letters(text);
    if (letters.nonDigits() != 0)
        return std::nullopt;
    uint64_t values = letters.values;
    values = (values * 10 + (values >> 8)) & 0x00ff'00ff'00ff'00ff;
    values = (values * 100 + (values >> 16)) & 0x0000'ffff'0000'ffff;
    return int64_t(uint32_t(values * 10'000 + (values >> 32)));
}

} // namespace

std::optional<Nanos> parseMicroseconds(std::string_view digits) {
    // In the year 2043. It keeps sums of two times inside 64 bits.
    constexpr Nanos kLatest = kLatestTime / kMicrosecond;
    const bool isNegative = digits.starts_with('-');
    const char* at = digits.data() + (isNegative ? 1 : 0);
    const char* const end = digits.data() + digits.size();
    const auto isAtDigit = [&] { return at != end && isDigit(*at); };
    if (!isAtDigit())
        return std::nullopt;
    Nanos whole = 0;
    if (const std::optional<int64_t> first = end - at >= 8 ? eightDigitsAt(at) : std::nullopt) {
        whole = *first;
        at += 8;
    }
    for (; isAtDigit() && whole <= kLatest; ++at)
        whole = 10 * whole + (*at - '0');
    Nanos tenths = 0; // Of a nanosecond.
    if (at != end && *at == '.') {
        ++at;
        for (const Nanos worth : {1'000, 100, 10, 1})
            tenths += isAtDigit() ? worth * (*at++ - '0') : 0;
        while (isAtDigit())
            ++at;
    }
    if (at == end && whole <= kLatest)
        return (isNegative ? -1 : 1) * (whole * kMicrosecond + (tenths + 5) / 10);
    bool isNumber = false;
    const double micros = QByteArrayView(digits).toDouble(&isNumber);
    if (!isNumber || !(std::abs(micros) <= double(kLatest)))
        return std::nullopt;
    return Nanos(micros) * kMicrosecond + std::llround((micros - std::trunc(micros)) * kMicrosecond);
}

std::optional<int64_t> numberIn(std::string_view text) {
    // So many cannot overflow. std::from_chars, which checks for that at each digit, takes twice as long.
    constexpr size_t kMostDigits = 18;
    const bool isNegative = text.starts_with('-');
    text.remove_prefix(isNegative ? 1 : 0);
    if (text.empty() || text.size() > kMostDigits)
        return std::nullopt;
    int64_t number = 0;
    for (const char c : text) {
        if (!isDigit(c))
            return std::nullopt;
        number = 10 * number + (c - '0');
    }
    return isNegative ? -number : number;
}

std::optional<int64_t> takeNumber(std::string_view& list) {
    const char* const end = list.data() + list.size();
    const char* first = std::find_if(list.data(), end, isDigit);
    const char* last = std::find_if_not(first, end, isDigit);
    list = {last, end};
    return numberIn({first, last});
}

int idInText(std::string_view text) {
    constexpr std::string_view kStream = "stream ";
    text.remove_prefix(text.starts_with(kStream) ? kStream.size() : 0);
    if (const std::optional<int64_t> number = numberIn(text))
        return int(*number);
    uint32_t digest = 0;
    for (const char c : text)
        digest = 31 * digest + uint8_t(c);
    return -1 - int(digest >> 1);
}

std::optional<int> elementBytesOf(std::string_view type) {
    // The first that a name holds counts.
    constexpr auto sizes = std::to_array<std::pair<std::string_view, int>>({{"complexhalf", 4},
                                                                            {"complex<c10::half", 4},
                                                                            {"complexdouble", 16},
                                                                            {"complex<double", 16},
                                                                            {"complex", 8},
                                                                            {"float8", 1},
                                                                            {"float4", 1},
                                                                            {"int8", 1},
                                                                            {"16", 2},
                                                                            {"64", 8},
                                                                            {"half", 2},
                                                                            {"short", 2},
                                                                            {"long", 8},
                                                                            {"double", 8},
                                                                            {"char", 1},
                                                                            {"byte", 1},
                                                                            {"bool", 1},
                                                                            {"float", 4},
                                                                            {"int", 4}});
    const auto isSame = [](char any, char lower) { return std::tolower(uint8_t(any)) == lower; };
    for (const auto& [word, bytes] : sizes) {
        if (std::search(type.begin(), type.end(), word.begin(), word.end(), isSame) != type.end())
            return bytes;
    }
    return std::nullopt;
}

bool isLabelName(std::string_view name, bool isOldestSchema) {
    constexpr std::array<std::string_view, 5> kPytorchsOwn = {"ProfilerStep#", "Optimizer.", "enumerate(DataLoader)",
                                                              "nccl:", "gloo:"};
    const auto has = [name](std::string_view word) { return name.find(word) != name.npos; };
    return std::any_of(kPytorchsOwn.begin(), kPytorchsOwn.end(), [name](auto own) { return name.starts_with(own); }) ||
           (isOldestSchema && !has("::") && !has("Backward") && name != "record_param_comms");
}

} // namespace nsx
