#pragma once

#include "core/base/progress.h"
#include "core/trace/trace_builder.h"

namespace nsx {

struct ImportOptions {
    /// On the file's clock: what to read of a run that does not fit into memory. Without it such a run is refused.
    std::optional<Span> spanIfTooLarge;
    bool isBaseline = false; ///< Another option then gives that span.
    bool needsTimeline = false;
    std::optional<int64_t> memoryBytes; ///< In place of what the machine has free.
    /// Whether reading all of it was tried and failed, whatever the estimate says.
    bool hasRunOutOfMemory = false;
    bool usesPageScanner = true;
    Sketch* sketch = nullptr; ///< Is drawn in while the files are read.

    bool operator==(const ImportOptions&) const = default;
};

/// One file of a run, open for reading.
class TraceFile {
public:
    struct Clock {
        Nanos origin = 0;               ///< The time that its events lie around.
        std::optional<Nanos> utcOfZero; ///< The nanoseconds since 1970 that its time 0 stands for.
        /// The rank or process that wrote it, where a run has only one file of each. Else empty.
        QString writer;
    };

    virtual ~TraceFile() = default;

    /// As the user gave it.
    virtual QString path() const = 0;
    /// About its size, unpacked: what reading it advances the progress by.
    virtual qint64 bytes() const = 0;
    /// A file that `isAlone` need not search for `utcOfZero`, if reading it will find that.
    virtual Clock clock(bool isAlone) const = 0;
    /// Where the file's times mean nothing to people, so that they count from the run's first event instead. Before
    /// `read`, finding it costs as much.
    virtual std::optional<Nanos> firstEventTime() const { return std::nullopt; }
    /// From the first kernel's start to the last one's, on the file's clock. It costs a pass over them, and no memory.
    virtual std::optional<Span> kernelStarts() const = 0;
    /// About how many bytes it takes to load and analyse all of it, or a `span` of its own clock.
    virtual int64_t memoryNeed(bool withTimeline, std::optional<Span> span) const = 0;
    /// The events that touch `wanted`. `zero` is the file's time that is 0 in the trace. Names and warnings go to
    /// `builder`.
    virtual FileDraft read(Nanos zero, Span wanted, TraceBuilder& builder) const = 0;
    /// What it holds, one line a part, for `--print-schema`.
    virtual QStringList schema() const = 0;
};

/// Finds, recognises and opens the files of one format. It has no state.
class Importer {
public:
    virtual ~Importer() = default;

    virtual const Source& source() const = 0;
    /// Commands that make such a file, one a line.
    virtual QString captureCommands() const = 0;
    /// For a file dialog: "*.sqlite".
    virtual QStringList filePatterns() const = 0;
    /// Whether the file is of this format, whole or damaged. No output ever replaces such a file.
    virtual bool recognises(const QString& path) const = 0;
    /// Whether it may be, though none recognises it. `open` then reads it, or says best what it is instead.
    virtual bool resembles(const QString& /*path*/) const { return false; }
    /// A file's name without this format's endings.
    virtual QString stemOf(const QString& path) const = 0;
    /// One file for each capture in the folder.
    virtual QStringList tracesIn(const QString& folder) const = 0;
    /// The file to read when the user names `path`: a converted copy beside it may be better.
    virtual QString bestFormOf(const QString& path) const { return path; }
    /// Throws an Error that says what the file is instead, and how to get one that can be read.
    virtual std::unique_ptr<TraceFile> open(const QString& path, const ImportOptions& options,
                                            Progress& progress) const = 0;
};

/// What a format's `NAME_importer.cpp` defines, as `NAMEImporter`.
using Format = const Importer&();
/// Made from the list in this folder's CMakeLists.txt.
std::span<Format* const> formats();

/// The first importer that recognises the file, or else the first that it resembles. Failing that the first of all,
/// whose errors say what is wrong.
const Importer& importerFor(const QString& path);

/// Whether an ordinary file is, or may be, a profiler's trace, even of a format that cannot be read here.
bool looksLikeATrace(const QString& path);

/// Throws an Error if the file that begins with `start` is what Git LFS leaves in a trace's place.
void refuseLfsPointer(const QString& path, QByteArrayView start);

} // namespace nsx
