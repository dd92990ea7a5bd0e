#include "core/import/nsys/read_context.h"

#include "core/base/format.h"

#include <QFileInfo>

namespace nsx {
namespace {

bool namesProfilerWork(std::string_view text) {
    constexpr size_t kLongest = 80;
    constexpr std::array<std::string_view, 8> words = {"CUPTI",          " profiling ",     "Buffer flush",
                                                       "Buffer Flush",   "Buffer Request",  "Instrumentation",
                                                       "TLS allocation", "Chunk Allocation"};
    return text.size() <= kLongest && !text.starts_with("dlopen") &&
           std::any_of(words.begin(), words.end(), [text](auto word) { return text.find(word) != text.npos; });
}

} // namespace

StringTable::StringTable(const ExportFile& file, NamePool& names) {
    size_t rows = 0;
    std::vector<std::pair<int64_t, NameId>> entries;
    file.forEachRow("StringIds", {"id", {"value", Field::Bytes}}, [&](RowView row) {
        if (row.isTooLong(1))
            m_tooLong.insert(row[0]);
        else if (row.has(0))
            entries.emplace_back(row[0], names.intern(row.bytes(1)));
        ++rows;
    });
    // Ids count up from 0, with gaps where a script has cut the table down.
    m_dense.resize(2 * rows + 4096);
    m_fullQueueName = names.intern("Command Buffer Full");
    for (const auto& [id, name] : entries) {
        if (namesProfilerWork(names[name]))
            m_profilerWork.insert(name);
        if (uint64_t(id) < m_dense.size())
            m_dense[size_t(id)] = name;
        else
            m_sparse.insert(id, name);
    }
}

NameId StringTable::sparse(int64_t id) const {
    return m_sparse.value(id, kNoName);
}

ReadContext::ReadContext(const ExportFile& exportFile, NamePool& names, Nanos zero, Span wanted)
    : file(exportFile), strings(exportFile, names), unknownName(names.intern("(unknown name)")), m_zero(zero),
      m_wanted(wanted) {}

NameId ReadContext::nameOfMissing(int64_t stringId) const {
    if (strings.isTooLong(stringId))
        refuseLongName();
    return unknownName;
}

void ReadContext::refuseLongName() const {
    throw Error(file.path(), Message::tr("An event has a name of over %1.").with(formatBytes(limits::kTextBytes)),
                Message::tr("The file is probably damaged: export it again."));
}

void ReadContext::noteSkipped(const char* table, int64_t rows) {
    const std::lock_guard lock(m_mutex);
    if (rows > 0)
        m_skipped[table] += rows;
}

QStringList ReadContext::warnings() const {
    const QString name = named(QFileInfo(file.path()).fileName());
    QStringList found;
    for (const auto& [table, rows] : m_skipped) {
        found << fill("Skipped %1 of `%2` in %3: the time is missing, ends before it starts, or lies over a week from "
                      "the rest.",
                      counted(rows, "row"), table, name);
    }
    for (const QString& table : file.damagedTables()) {
        found << fill(
            "The table %1 in %2 is damaged, and some of its rows could not be read. Copy or export the file again.",
            named(table), name);
    }
    return found;
}

} // namespace nsx
