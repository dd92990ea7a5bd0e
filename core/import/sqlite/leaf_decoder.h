#pragma once

#include "core/import/sqlite/page_file.h"
#include "core/import/sqlite/record_layout.h"

#include <atomic>

namespace nsx {

/// Turns a table's leaf pages into rows, for one thread. Every offset and length is checked against its page.
class LeafDecoder {
public:
    /// `overflowPagesLeft` is shared by a scan's decoders: chains that are damaged into loops use it up, and so end.
    LeafDecoder(const TableSchema& table, const Fields& fields, PageFile& file,
                std::atomic<int64_t>& overflowPagesLeft);

    /// `page` is followed by PageFile::kPadding readable bytes. A damaged row is left out, and the rest still read.
    ScanResult decode(const uint8_t* page, RowBatch& batch);

private:
    struct Cell {
        const uint8_t* record; ///< Null where it lies outside its page.
        uint64_t size;
        int64_t rowId;
        const RecordLayout* layout; ///< Null unless it lies wholly on its page, and its header is known.
    };

    /// Fills m_cells. Finding all layouts before reading any value lets the processor work on several cells at once.
    void locateCells(const uint8_t* page, size_t count);
    /// For a cell without a layout. False where it is damaged.
    bool complete(Cell& cell, const uint8_t* pageEnd);
    /// Copies as much of a record that spills into overflow pages as may be needed into m_record.
    bool gatherRecord(const uint8_t* local, const uint8_t* pageEnd, uint64_t size);

    PageFile& m_file;
    std::atomic<int64_t>& m_overflowPagesLeft;
    RecordLayouts m_layouts;
    std::vector<Cell> m_cells;
    std::vector<uint8_t> m_record;
    std::vector<uint8_t> m_page;
    size_t m_gatheredBytes = 0; ///< From overflow pages, for the current page.
};

} // namespace nsx
