#pragma once

#include <QByteArray>
#include <QString>

#include <optional>
#include <vector>

namespace nsx {

struct OutputFile {
    QString path; ///< Relative to the output folder.
    /// Nothing for a file of ours that this report lacks: one left by an earlier run is removed.
    std::optional<QByteArray> bytes;
};
using OutputFiles = std::vector<OutputFile>;

/// Writes all files under temporary names, and only then moves each into place, so that a failure leaves the previous
/// report whole. Touches nothing else in the folder. Throws an Error.
void writeOutput(const QString& folder, const OutputFiles& files);

/// Replaces one file atomically. Throws an Error.
void writeFile(const QString& path, const QByteArray& bytes);

} // namespace nsx
