#pragma once

#include "core/base/message.h"

#include <QByteArray>
#include <QStringList>

#include <optional>
#include <vector>

// All that either program writes goes through here, and none of it may cost the user a file. Each function throws an
// Error, before it changes anything, where a trace or one of `inputs` would be replaced.

namespace nsx {

struct OutputFile {
    QString path; ///< Relative to the output folder.
    /// Nothing for a file that this report lacks: one that an earlier run of ours left is removed.
    std::optional<QByteArray> bytes;
};
using OutputFiles = std::vector<OutputFile>;

/// A file of the user's that was in the way.
struct MovedFile {
    QString from;
    QString to;

    Message notice() const;
};
using MovedFiles = std::vector<MovedFile>;

/// Writes all files under temporary names, and only then moves each into place, so that a full disk leaves the previous
/// report whole. Only files that we can tell we wrote are replaced or removed. An Error says what state the folder is
/// in. Outputs of different `kind`s keep their own records, so they can share a folder.
MovedFiles writeOutput(const QString& folder, const OutputFiles& files, const QStringList& inputs,
                       const QString& kind = "report");

/// Replaces one file atomically. One that does not start with `signature`, and so is of another kind, is moved aside.
MovedFiles writeFile(const QString& path, const QByteArray& bytes, const QStringList& inputs,
                     const QByteArray& signature = {});

/// The check alone, for refusing before long work.
void requireReplaceable(const QString& path, const QStringList& inputs);

} // namespace nsx
