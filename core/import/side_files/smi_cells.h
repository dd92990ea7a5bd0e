#pragma once

#include "core/trace/smi_gpu.h"

// The values in nvidia-smi's CSV file, as it writes them and as spreadsheets save them again.

namespace nsx {

/// Nothing where the cell holds no number.
std::optional<double> smiNumberIn(QStringView cell, SmiGpu::Sensor sensor);

/// Reads times, which is quick while they stay in one minute.
class SmiTimes {
public:
    /// Year first, as nvidia-smi writes it. In any other order 01/02 could be either month.
    std::optional<Nanos> timeIn(QStringView cell);

private:
    QString m_minute; ///< As the last cell wrote it, up to its seconds.
    std::optional<Nanos> m_secondOne;
};

} // namespace nsx
