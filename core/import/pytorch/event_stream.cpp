#include "core/import/pytorch/event_stream.h"

#include "core/base/parallel.h"
#include "core/import/pytorch/block_parser.h"

#include <condition_variable>
#include <mutex>

namespace nsx {
namespace {

/// Reading and taking are serial, and more cores would only wait for them.
constexpr int kMostWorkers = 8;

/// Each worker reads a block, parses it and leaves it in its slot. Whoever finds the next one in order ready takes it.
class Pipeline {
public:
    Pipeline(const QString& path, size_t blockBytes, Progress& progress, const TakeBlock& take)
        : m_path(path), m_progress(progress), m_take(take), m_cutter(path, blockBytes), m_summary{m_cutter.head()} {}

    StreamSummary run() {
        parallelFor(size_t(std::min(threadCount(), kMostWorkers)), [this](size_t) { work(); });
        if (m_failure)
            std::rethrow_exception(m_failure);
        m_summary.isCutShort |= m_cutter.stream().isCutShort();
        return std::move(m_summary);
    }

private:
    struct Slot {
        EventBlock block;
        size_t textBytes = 0;
        /// It waits for its turn too, so that the error is the file's first whatever the number of threads.
        std::exception_ptr failure;
        bool isReady = false;
    };

    void work() {
        BlockParser parser(m_path, m_cutter.head().empty());
        TextBlock text;
        for (;;) {
            std::unique_lock reading(m_reading);
            Slot* slot = awaitSlot();
            if (!slot)
                return;
            try {
                if (!m_cutter.next(text))
                    return;
                reading.unlock();
                parser.parse(text, slot->block);
                slot->textBytes = text.size;
            } catch (...) {
                slot->failure = std::current_exception();
            }
            const bool hasFailed = slot->failure != nullptr;
            deliver(*slot);
            if (hasFailed)
                return;
        }
    }

    /// Null once something has failed.
    Slot* awaitSlot() {
        std::unique_lock lock(m_mutex);
        m_freed.wait(lock, [this] { return m_begun - m_taken < m_slots.size() || m_isStopping; });
        return m_isStopping ? nullptr : &m_slots[m_begun++ % m_slots.size()];
    }

    void deliver(Slot& own) {
        std::unique_lock lock(m_mutex);
        own.isReady = true;
        m_isStopping |= own.failure != nullptr;
        // A slot is not ready while it is being taken, which keeps all others out.
        for (Slot* next = nullptr; !m_failure && (next = &m_slots[m_taken % m_slots.size()])->isReady; ++m_taken) {
            next->isReady = false;
            lock.unlock();
            const std::exception_ptr failure = next->failure ? next->failure : hand(*next);
            lock.lock();
            m_failure = failure;
            m_isStopping |= failure != nullptr;
        }
        m_freed.notify_all();
    }

    std::exception_ptr hand(const Slot& slot) {
        try {
            m_take(slot.block);
            m_summary.invalid += slot.block.invalid;
            m_summary.keys += slot.block.tail;
            m_summary.isCutShort = slot.block.isCutShort;
            m_progress.advance(int64_t(slot.textBytes));
        } catch (...) {
            return std::current_exception();
        }
        return nullptr;
    }

    const QString& m_path;
    Progress& m_progress;
    const TakeBlock& m_take;
    std::mutex m_reading;
    BlockCutter m_cutter;
    StreamSummary m_summary;

    std::mutex m_mutex; ///< Guards what follows, but for the content of a slot that is not ready.
    std::condition_variable m_freed;
    std::array<Slot, size_t(2) * kMostWorkers> m_slots;
    size_t m_begun = 0;
    size_t m_taken = 0;
    bool m_isStopping = false;
    std::exception_ptr m_failure;
};

} // namespace

StreamSummary streamEvents(const QString& path, Progress& progress, const TakeBlock& take, size_t blockBytes) {
    return Pipeline(path, blockBytes, progress, take).run();
}

} // namespace nsx
