#pragma once

#include "core/trace/events.h"

#include <QStringList>

#include <mutex>

namespace nsx {

/// How busy each GPU and host thread is over time, as far as the trace has been read: the picture to show until there
/// is a timeline. It judges nothing. Safe from any thread.
class Sketch {
public:
    /// One list of events in the file that is being read.
    struct Owner {
        enum Kind { Gpu, Thread } kind;
        uint64_t process;
        int number; ///< CUDA's ordinal, or the thread's id.

        bool operator==(const Owner&) const = default;
    };
    struct Lane {
        Owner::Kind kind;
        int number;
        QString file;            ///< Empty while there is only one.
        std::vector<float> busy; ///< From 0 to 1, for equal slices of the picture's length.

        /// The mean over one of `columns` equal parts.
        double busyIn(int column, int columns) const;
    };
    struct Picture {
        Nanos length = 0;
        std::vector<Lane> lanes; ///< The GPUs first.
    };

    /// A run's first file empties the sketch.
    void beginFile(const QString& name, bool isFirst);
    /// A time that events will reach, so that the picture need not change its scale as it fills.
    void expect(Nanos time);
    /// Draws what has been appended to `events` since the last call for `owner`.
    void add(Owner owner, const Events& events);
    /// The same once in some thousand events, for a reader to call after each. `sketch` may be null.
    static void follow(Sketch* sketch, Owner owner, const Events& events) {
        if (sketch && events.size() % kBatch == 0) [[unlikely]]
            sketch->add(owner, events);
    }

    Picture picture() const;

private:
    static constexpr Index kBatch = 4096;
    static constexpr size_t kBins = 4096;
    static constexpr size_t kMostLanesOfAKind = 32;

    struct Sums {
        Owner owner;
        qsizetype file;
        Index drawn = 0;
        Span last;
        std::vector<double> time = std::vector<double>(kBins);
    };
    Sums* sumsOf(Owner owner);
    /// Doubles the bins' width until they cover `span`.
    void cover(Span span);
    size_t binOf(Nanos time) const { return size_t((time - m_start) >> m_binBits); }

    mutable std::mutex m_mutex;
    QStringList m_files;
    std::vector<Sums> m_lanes;
    std::optional<Span> m_extent;
    Nanos m_start = 0;
    int m_binBits = 0;
};

} // namespace nsx
