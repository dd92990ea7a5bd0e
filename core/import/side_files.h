#pragma once

#include "core/import/smi_csv.h"

namespace nsx {

/// What an artifact folder holds beside its traces, with keys and tokens masked.
struct SideFiles {
    using Entries = std::vector<std::pair<QString, QString>>;

    Entries metadata;              ///< From metadata.txt, in its order.
    Entries capture;               ///< From capture_meta.json, as text.
    QByteArray captureJson = "{}"; ///< The same with its types.
    std::vector<SmiGpu> gpus;
    QStringList warnings;

    static bool areIn(const QString& folder);
    /// Any file may be missing, and a broken one is a warning.
    static SideFiles read(const QString& folder);

    void parseMetadata(const QString& text);
    /// Throws an Error, which names `path`, unless `text` is a JSON object.
    void parseCapture(const QString& text, const QString& path);
};

} // namespace nsx
