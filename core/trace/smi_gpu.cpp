#include "core/trace/smi_gpu.h"

namespace nsx {

std::optional<double> SmiGpu::mean(Sensor sensor) const {
    double sum = 0;
    double count = 0;
    for (const Sample& sample : samples) {
        sum += sample.values[sensor].value_or(0);
        count += sample.values[sensor] ? 1 : 0;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::optional<double> SmiGpu::max(Sensor sensor) const {
    std::optional<double> largest;
    for (const Sample& sample : samples)
        largest = std::max(largest, sample.values[sensor]);
    return largest;
}

std::vector<std::pair<double, double>> SmiGpu::curve(Sensor sensor, size_t most) const {
    const bool hasTimes =
        std::all_of(samples.begin(), samples.end(), [](const Sample& sample) { return sample.localTime.has_value(); });
    const size_t bin = (samples.size() + most - 1) / most;
    std::vector<std::pair<double, double>> points;
    for (size_t first = 0; first < samples.size(); first += bin) {
        std::optional<double> peak;
        for (size_t i = first; i < std::min(samples.size(), first + bin); ++i)
            peak = std::max(peak, samples[i].values[sensor]);
        if (peak)
            points.emplace_back(
                hasTimes ? double(samples[first].localTime.value_or(0) - samples[0].localTime.value_or(0)) / kSecond
                         : double(first),
                *peak);
    }
    return points;
}

const char* sensorTitle(SmiGpu::Sensor sensor) {
    constexpr std::array titles = {QT_TR_NOOP("Utilization, %"), QT_TR_NOOP("Memory used, MiB"), QT_TR_NOOP("Power, W"),
                                   QT_TR_NOOP("Temperature, °C"), QT_TR_NOOP("SM clock, MHz")};
    return titles[sensor];
}

} // namespace nsx
