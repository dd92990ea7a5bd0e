#pragma once

#include "core/trace/span.h"

#include <QString>

#include <array>
#include <optional>

namespace nsx {

/// One GPU's samples from `nvidia-smi --query-gpu --format=csv`.
struct SmiGpu {
    enum Sensor { Utilization, MemoryUsed, Power, Temperature, Clock, SensorCount };
    struct Sample {
        /// The node's wall clock, which has no zone, as nanoseconds since 1970. Nothing where it could not be read.
        std::optional<Nanos> localTime;
        std::array<std::optional<double>, SensorCount> values; ///< In percent, MiB, watts, degrees and MHz.
    };
    size_t node = 0; ///< Into SideFiles::nodes.
    QString host;    ///< Empty in a run on one node.
    int index = 0;
    QString name;
    std::vector<Sample> samples;

    /// "GPU 3", or "node2 GPU 3".
    QString title() const { return (host + " GPU " + QString::number(index)).trimmed(); }
    std::optional<double> mean(Sensor sensor) const;
    std::optional<double> max(Sensor sensor) const;
    /// Seconds from the first sample against the value, thinned to at most `most` points that keep the peaks. Without
    /// times, samples are counted instead.
    std::vector<std::pair<double, double>> curve(Sensor sensor, size_t most) const;
};

/// In English, with its unit; the window translates it.
const char* sensorTitle(SmiGpu::Sensor sensor);

} // namespace nsx
