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

/// Lets threads pass one at a time, in the order of their tickets.
class Turnstile {
public:
    /// False once it is closed.
    bool waitFor(size_t ticket) {
        std::unique_lock lock(m_mutex);
        m_turned.wait(lock, [&] { return m_current == ticket || m_isClosed; });
        return !m_isClosed;
    }
    void pass() {
        change([this] { ++m_current; });
    }
    void close() {
        change([this] { m_isClosed = true; });
    }

private:
    template <typename Change>
    void change(const Change& apply) {
        {
            const std::lock_guard lock(m_mutex);
            apply();
        }
        m_turned.notify_all();
    }

    std::mutex m_mutex;
    std::condition_variable m_turned;
    size_t m_current = 0;
    bool m_isClosed = false;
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
    std::atomic<size_t> nextRange = 0;
    std::atomic<int64_t> overflowPagesLeft = m_format.pageCount;
    ScanResult worst = isWhole ? ScanResult::Complete : ScanResult::Damaged;
    Turnstile turnstile;
    // The readers take their rows one batch at a time, so more than a few decoders would only wait.
    constexpr size_t kMostDecoders = 4;
    parallelFor(std::min({ranges, kMostDecoders, size_t(threadCount())}), [&](size_t) {
        PageFile file(m_path, m_format);
        LeafDecoder decoder(table, fields, file, overflowPagesLeft);
        std::vector<uint8_t> buffer;
        RowBatch batch;
        try {
            for (size_t range = nextRange++; range < ranges; range = nextRange++) {
                batch.reset(fields.size());
                const size_t first = range * perRange;
                const ScanResult result =
                    decodeRange(std::span(leaves).subspan(first, std::min(perRange, leaves.size() - first)), file,
                                decoder, buffer, batch);
                if (!turnstile.waitFor(range))
                    return;
                worst = std::max(worst, result);
                visit(batch);
                turnstile.pass();
            }
        } catch (...) {
            turnstile.close();
            throw;
        }
    });
    return worst;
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
