#pragma once

#include "core/trace/smi_gpu.h"

#include <QStringList>

namespace nsx {

/// Takes the file as the tool wrote it, or as a spreadsheet saved it. What cannot be read is added to `warnings`.
std::vector<SmiGpu> parseSmiCsv(const QString& text, const QString& fileName, QStringList& warnings);

} // namespace nsx
