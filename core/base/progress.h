#pragma once

#include "core/base/error.h"

#include <array>
#include <atomic>
#include <cstdint>

namespace nsx {

/// What a worker and its watcher share: how far the work is, and whether it is still wanted. Safe from any thread.
class Progress {
public:
    enum class Stage { Opening, Exporting, Unpacking, Reading, Analysing, Indexing, Writing };

    /// `total` is 0 where the amount of work is unknown.
    void begin(Stage stage, int64_t total = 0) {
        throwIfCancelled();
        m_done = 0;
        m_total = total;
        m_stage = stage;
    }
    void advance(int64_t amount) {
        throwIfCancelled();
        m_done += amount;
    }
    Stage stage() const { return m_stage; }
    /// From 0 to 100, and 0 throughout a stage of unknown length.
    int percent() const {
        const int64_t total = m_total;
        return total > 0 ? int(std::min(100.0, 100.0 * double(m_done) / double(total))) : 0;
    }

    void cancel() { m_cancelled = true; }
    bool isCancelled() const { return m_cancelled; }
    void throwIfCancelled() const {
        if (m_cancelled)
            throw Cancelled();
    }

private:
    std::atomic<Stage> m_stage = Stage::Opening;
    std::atomic<int64_t> m_done = 0;
    std::atomic<int64_t> m_total = 0;
    std::atomic<bool> m_cancelled = false;
};

/// In English; the window translates it.
inline const char* stageTitle(Progress::Stage stage) {
    constexpr std::array titles = {QT_TR_NOOP("Opening"), QT_TR_NOOP("Exporting with nsys"), QT_TR_NOOP("Unpacking"),
                                   QT_TR_NOOP("Reading"), QT_TR_NOOP("Analysing"),           QT_TR_NOOP("Indexing"),
                                   QT_TR_NOOP("Writing")};
    return titles[size_t(stage)];
}

} // namespace nsx
