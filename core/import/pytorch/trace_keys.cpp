#include "core/import/pytorch/trace_keys.h"

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/import/event_clock.h"
#include "core/import/pytorch/json_bounds.h"

#include <charconv>

namespace nsx {
namespace {

/// Nothing unless it is from 0 to `most`.
std::optional<int64_t> numberAt(std::string_view text, std::string_view key, int64_t most = INT_MAX) {
    text.remove_prefix(valueOfKey(text, key).value_or(text.size()));
    int64_t number = -1;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number >= 0 && number <= most ? std::optional(number) : std::nullopt;
}

std::map<int, QString> readGpuNames(std::string_view text) {
    const std::optional<size_t> current = valueOfKey(text, "deviceProperties");
    text.remove_prefix(current ? *current : valueOfKey(text, "computeProperties").value_or(text.size()));
    text = text.substr(0, std::min(endOfContainer(text, 0).value_or(0), limits::kTextBytes));
    std::map<int, QString> names;
    for (const Json& device : Json::parse(text, nullptr, false)) {
        if (device.contains("id") && device["id"].is_number_integer() && device.contains("name") &&
            device["name"].is_string())
            names[device["id"].get<int>()] = printable(elided(device["name"].get<QString>(), 200));
    }
    return names;
}

/// CUDA writes 12.8 as 12080, and HIP writes 7.2 as 702 followed by five digits.
QString platformIn(std::string_view text) {
    if (const int64_t cuda = numberAt(text, "cuda_runtime_version").value_or(0); cuda > 0)
        return QString("CUDA %1.%2").arg(cuda / 1'000).arg(cuda % 1'000 / 10);
    if (const int64_t hip = numberAt(text, "hip_runtime_version").value_or(0) / 100'000; hip > 0)
        return QString("ROCm %1.%2").arg(hip / 100).arg(hip % 100);
    return {};
}

} // namespace

TraceKeys::TraceKeys(std::string_view text)
    : baseTime(numberAt(text, "baseTimeNanoseconds", kLatestTime)), gpuNames(readGpuNames(text)),
      platform(platformIn(text)) {
    // Not parsed as a whole: its list of groups can be huge, and has been invalid.
    const std::string_view distributed = text.substr(valueOfKey(text, "distributedInfo").value_or(text.size()));
    rank = numberAt(distributed, "rank", INT_MAX / 2);
    worldSize = int(numberAt(distributed, "world_size").value_or(0));
    for (const char* setting : {"record_shapes", "with_stack", "profile_memory"}) {
        if (numberAt(text, setting) == 1)
            settings << setting;
    }
}

QString TraceKeys::gpuName(int device) const {
    if (const auto listed = gpuNames.find(device); listed != gpuNames.end())
        return listed->second;
    const auto differs = [this](const auto& entry) { return entry.second != gpuNames.begin()->second; };
    return gpuNames.empty() || std::any_of(gpuNames.begin(), gpuNames.end(), differs) ? QString()
                                                                                      : gpuNames.begin()->second;
}

} // namespace nsx
