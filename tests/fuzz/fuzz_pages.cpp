// The input is a database with pages of 512 bytes, whose table has its root on page 2.

#include "core/import/sqlite/page_scanner.h"

#include <QTemporaryFile>

using namespace nsx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    constexpr size_t kPageSize = 512;
    static QTemporaryFile file;
    if (!file.open() || !file.resize(0) || file.write(reinterpret_cast<const char*>(data), qint64(size)) < 0 ||
        !file.flush())
        std::abort();
    const size_t reserved = size > 20 ? data[20] % 33 : 0;
    const PageScanner scanner(file.fileName(), {kPageSize, kPageSize - reserved, PageNumber(size / kPageSize)});
    const TableSchema table = {.columns = {"id", "a", "b", "c"}, .rootPage = 2, .rowIdColumn = 0};
    scanner.estimateRows(table);
    scanner.scan(table, {"id", "a", {"b", Field::Bytes}, "c"}, [size](const RowBatch& batch) {
        for (size_t row = 0; row < batch.size(); ++row) {
            // Copying makes the sanitizer check every byte. No text can be longer than the file.
            if (std::string(batch[row].bytes(2)).size() > 2 * size)
                std::abort();
        }
    });
    return 0;
}
