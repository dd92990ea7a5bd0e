#include "core/import/sqlite/page_scanner.h"

#include "core/base/parallel.h"
#include "core/import/sqlite/leaf_decoder.h"

#include <QtEndian>

#include <condition_variable>
#include <mutex>
#include <span>

namespace nsx {
namespace {

/// Small enough that a range's pages and its rows stay in the processor's cache together.
constexpr size_t kRangeBytes = size_t(192) << 10;

/// Hands batches to a visitor one at a time and in order, whichever thread has filled them. A thread that is early goes
/// on to another batch rather than sleep.
class BatchQueue {
public:
    BatchQueue(size_t count, size_t mostAhead, const BatchVisitor& visit)
        : m_count(count), m_visit(visit), m_places(mostAhead) {}

    /// Calls `fill(index, batch)` until none is left, or any thread has thrown.
    template <typename Fill>
    void work(const Fill& fill) {
        std::unique_lock lock(m_mutex);
        try {
            for (;;) {
                m_freed.wait(lock, [&] { return m_begun >= m_count || m_begun < m_visited + m_places.size(); });
                if (m_begun >= m_count)
                    return;
                const size_t index = m_begun++;
                lock.unlock();
                fill(index, placeOf(index).batch);
                lock.lock();
                placeOf(index).isFilled = true;
                visitThoseDue(lock);
            }
        } catch (...) {
            if (!lock)
                lock.lock();
            m_count = 0;
            m_freed.notify_all();
            throw;
        }
    }

private:
    struct Place {
        RowBatch batch;
        bool isFilled = false; ///< And not yet taken by a thread to visit it.
    };
    Place& placeOf(size_t index) { return m_places[index % m_places.size()]; }

    void visitThoseDue(std::unique_lock<std::mutex>& lock) {
        while (m_visited < m_count && std::exchange(placeOf(m_visited).isFilled, false)) {
            const RowBatch& batch = placeOf(m_visited).batch;
            lock.unlock();
            m_visit(batch);
            lock.lock();
            ++m_visited;
            m_freed.notify_all();
        }
    }

    size_t m_count;
    const BatchVisitor& m_visit;
    std::vector<Place> m_places;
    std::mutex m_mutex;
    std::condition_variable m_freed;
    size_t m_begun = 0;
    size_t m_visited = 0;
};

/// Neighbouring pages are fetched with one read.
ScanResult decodeRange(std::span<const PageNumber> leaves, PageFile& file, LeafDecoder& decoder,
                       std::vector<uint8_t>& buffer, RowBatch& batch) {
    const size_t pageSize = file.format().pageSize;
    buffer.resize(std::max(buffer.size(), leaves.size() * pageSize + PageFile::kPadding));
    ScanResult worst = ScanResult::Complete;
    for (size_t first = 0, last = 1; first < leaves.size(); first = last++) {
        while (last < leaves.size() && leaves[last] == leaves[last - 1] + 1)
            ++last;
        const bool isRead = file.read(leaves[first], last - first, buffer.data());
        for (size_t i = 0; i < last - first; ++i)
            worst = std::max(worst, isRead ? decoder.decode(buffer.data() + i * pageSize, batch) : ScanResult::Damaged);
    }
    return worst;
}

} // namespace

bool PageScanner::canScan(const TableSchema& table, const Fields& fields) {
    return table.hasRowId && !table.hasHiddenColumns &&
           std::none_of(fields.begin(), fields.end(), [&](const Field& field) {
               return table.columnsWithDefault.contains(QLatin1String(field.name), Qt::CaseInsensitive);
           });
}

ScanResult PageScanner::scan(const TableSchema& table, const Fields& fields, const BatchVisitor& visit) const {
    bool isWhole = true;
    const std::vector<PageNumber> leaves = PageFile(m_path, m_format).leavesOf(table.rootPage, isWhole);
    const size_t perRange = kRangeBytes / m_format.pageSize;
    const size_t ranges = (leaves.size() + perRange - 1) / perRange;
    std::atomic<int64_t> overflowPagesLeft = m_format.pageCount;
    // The readers take their rows one batch at a time, so more than a few decoders would only wait.
    constexpr size_t kMostDecoders = 4;
    const size_t decoders = std::min({ranges, kMostDecoders, size_t(threadCount())});
    BatchQueue queue(ranges, 2 * decoders, visit);
    std::atomic<bool> isDamaged = !isWhole;
    parallelFor(decoders, [&](size_t) {
        PageFile file(m_path, m_format);
        LeafDecoder decoder(table, fields, file, overflowPagesLeft);
        std::vector<uint8_t> buffer;
        queue.work([&](size_t range, RowBatch& batch) {
            batch.reset(fields.size());
            const size_t first = range * perRange;
            const auto pages = std::span(leaves).subspan(first, std::min(perRange, leaves.size() - first));
            if (decodeRange(pages, file, decoder, buffer, batch) == ScanResult::Damaged)
                isDamaged = true;
        });
    });
    return isDamaged ? ScanResult::Damaged : ScanResult::Complete;
}

int64_t PageScanner::estimateRows(const TableSchema& table) const {
    constexpr size_t kSample = 32;
    PageFile file(m_path, m_format);
    bool isWhole = true;
    const std::vector<PageNumber> leaves = file.leavesOf(table.rootPage, isWhole);
    std::vector<uint8_t> page(m_format.pageSize);
    const size_t stride = leaves.size() / kSample + 1;
    size_t rows = 0;
    for (size_t i = 0; i < leaves.size(); i += stride)
        rows += file.read(leaves[i], 1, page.data())
                    ? qFromBigEndian<quint16>(page.data() + 3) * std::min(stride, leaves.size() - i)
                    : 0;
    return int64_t(rows);
}

} // namespace nsx
