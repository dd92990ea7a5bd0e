#pragma once

#include "core/trace/smi_gpu.h"
#include "core/trace/trace.h"

namespace nsx {

/// What one machine wrote beside its trace, with keys and tokens masked.
struct NodeFiles {
    using Entries = std::vector<std::pair<QString, QString>>;

    /// The HOST of `metadata_HOST.txt`. Empty for the first node, whose files have the plain names.
    QString suffix;
    Entries metadata;              ///< From metadata.txt, in its order.
    Entries capture;               ///< From capture_meta.json, as text.
    QByteArray captureJson = "{}"; ///< The same with its types.

    /// As capture_meta.json or else the files' names give it. It may be empty.
    QString host() const;
    /// Whether `file` is named after this node, as `trace_HOST.sqlite` is.
    bool namesFile(const SourceFile& file) const;
    /// Whether `file` says that it was captured there.
    bool isHostOf(const SourceFile& file) const;
};

/// What an artifact folder holds beside its traces.
struct SideFiles {
    /// Never empty. The first speaks for the run.
    std::vector<NodeFiles> nodes = {{}};
    std::vector<SmiGpu> gpus; ///< Of all nodes, in their order.
    QStringList paths;
    QStringList warnings;

    const NodeFiles& first() const { return nodes.front(); }
};

} // namespace nsx
