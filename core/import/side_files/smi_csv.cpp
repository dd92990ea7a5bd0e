#include "core/import/side_files/smi_csv.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/import/side_files/smi_cells.h"

#include <QRegularExpression>
#include <QVarLengthArray>

#include <map>

namespace nsx {
namespace {

using Cells = QVarLengthArray<QStringView, 16>;

/// Without their quotes, and the blanks around them. They point into `line`, or into `unquoted`.
Cells splitCells(QStringView line, QChar separator, QString& unquoted) {
    if (line.contains('"')) {
        unquoted.resize(0);
        bool isQuoted = false;
        for (const QChar c : line) {
            if (c == '"')
                isQuoted = !isQuoted;
            else
                unquoted += c == separator && !isQuoted ? u'\n' : c;
        }
        line = unquoted;
        separator = u'\n';
    }
    Cells cells;
    for (qsizetype at = 0, first = 0; at <= line.size(); ++at) {
        if (at == line.size() || line[at] == separator) {
            cells.append(line.sliced(first, at - first).trimmed());
            first = at + 1;
        }
    }
    return cells;
}

struct SmiHeader {
    QChar separator;
    QStringList names;
    qsizetype time = -1;
    qsizetype index = -1;
    qsizetype name = -1;
    std::array<qsizetype, SmiGpu::SensorCount> sensors{};

    static std::optional<SmiHeader> parse(const QString& line) {
        static const QRegularExpression decoration(R"(\[.*|\(.*|[^a-z])");
        for (const QChar separator : {u',', u';', u'\t'}) {
            SmiHeader header = {separator};
            QString unquoted;
            for (const QStringView cell : splitCells(line, separator, unquoted))
                header.names << cell.toString().toLower();
            while (header.names.size() > 1 && header.names.last().isEmpty())
                header.names.removeLast();
            for (QString& name : header.names)
                name.remove(decoration);
            const QStringList& names = header.names;
            header.time = names.indexOf("timestamp");
            header.index = names.indexOf("index");
            header.name = std::max(names.indexOf("name"), names.indexOf("gpuname"));
            header.sensors = {names.indexOf("utilizationgpu"), names.indexOf("memoryused"),
                              names.indexOf(QRegularExpression("powerdraw.*")), names.indexOf("temperaturegpu"),
                              names.indexOf(QRegularExpression("clocks(current)?(sm|gr|graphics)"))};
            if (names.size() > 1 && *std::max_element(header.sensors.begin(), header.sensors.end()) >= 0)
                return header;
        }
        return std::nullopt;
    }

    /// Then the line is neither blank nor another header.
    bool hasFigureIn(const Cells& cells) const {
        return std::any_of(sensors.begin(), sensors.end(), [&](qsizetype column) {
            return !cells.value(column).empty() && cells[column].front().isDigit();
        });
    }
};

bool saysAbsent(QStringView cell) {
    const auto is = [cell](QStringView word) { return cell.compare(word, Qt::CaseInsensitive) == 0; };
    return cell.empty() || (cell.startsWith('[') && cell.endsWith(']')) || is(u"N/A") || is(u"NA") || is(u"-");
}

class SmiParser {
public:
    explicit SmiParser(qsizetype textSize) : m_textSize(textSize) {}

    void readLine(QStringView line, bool isLast) {
        ++m_lineNumber;
        m_readSize += line.size() + 1;
        Cells cells = m_header ? splitCells(line, m_header->separator, m_unquoted) : Cells();
        if (!(m_header && m_header->hasFigureIn(cells)) && readBlankOrHeader(line.toString()))
            return;
        if (m_header)
            readSample(*m_header, cells, isLast);
    }

    std::vector<SmiGpu> finish(const QString& fileName, QStringList& warnings) {
        if (m_gpus.empty())
            warnings << fill(m_header ? "%1 holds no samples."
                                      : "%1 has no header with columns such as `utilization.gpu`, so it was not read.",
                             named(fileName));
        const auto warn = [&](const Problem& problem, const char* text) {
            if (problem.count > 0)
                warnings << fill(text, counted(problem.count, "line"), formatCount(problem.firstLine),
                                 named(problem.example), named(fileName));
        };
        warn(m_badLines, "Skipped %1 of %4 whose columns do not fit its header; line %2 starts with %3.");
        warn(m_badValues, "A value could not be read in %1 of %4; line %2 has %3.");
        warn(m_badTimes, "The time is unreadable or ambiguous in %1 of %4, which the timeline leaves "
                         "out; line %2 has %3. Write it as 2026/12/31 23:59:59.");
        std::vector<SmiGpu> gpus;
        gpus.reserve(m_gpus.size());
        for (auto& entry : m_gpus)
            gpus.push_back(std::move(entry.second));
        return gpus;
    }

private:
    struct Problem {
        int64_t count = 0;
        int64_t firstLine = 0;
        int64_t lastLine = 0;
        QString example;
    };
    void note(Problem& problem, QStringView example) const {
        if (problem.count == 0)
            problem = {0, m_lineNumber, 0, example.toString()};
        problem.count += std::exchange(problem.lastLine, m_lineNumber) != m_lineNumber ? 1 : 0;
    }

    bool readBlankOrHeader(const QString& line) {
        static const QRegularExpression blank(R"(\A[\s,;"]*\z)");
        static const QRegularExpression sensorName(R"(utilization|memory|power|temperature|clocks)",
                                                   QRegularExpression::CaseInsensitiveOption);
        const auto header = line.contains(sensorName) ? SmiHeader::parse(line) : std::nullopt;
        m_header = header ? header : m_header;
        return header || line.contains(blank);
    }

    void readSample(const SmiHeader& header, Cells& cells, bool isLast) {
        constexpr int kMostGpus = 1024;
        while (cells.size() > header.names.size() && cells.last().isEmpty())
            cells.removeLast();
        bool isNumbered = true;
        const int index = header.index < 0 ? 0 : cells.value(header.index).toInt(&isNumbered);
        const bool hasUnit = !cells.last().isEmpty() && !cells.last().back().isDigit();
        // A sampler that is killed leaves its last line unfinished, which is no fault of the file.
        if (isLast && (cells.size() < header.names.size() || (m_lastHadUnit && !hasUnit)))
            return;
        if (cells.size() != header.names.size() || !isNumbered || index < 0 || index >= kMostGpus)
            return note(m_badLines, cells.front());
        m_lastHadUnit = hasUnit;

        SmiGpu::Sample sample = {m_times.timeIn(cells.value(header.time))};
        if (!sample.localTime && header.time >= 0)
            note(m_badTimes, cells[header.time]);
        for (size_t sensor = 0; sensor < SmiGpu::SensorCount; ++sensor) {
            const QStringView cell = cells.value(header.sensors[sensor]);
            sample.values[sensor] = smiNumberIn(cell, SmiGpu::Sensor(sensor));
            if (!sample.values[sensor] && !saysAbsent(cell))
                note(m_badValues, cell);
        }
        SmiGpu& gpu = m_gpus[index];
        gpu.index = index;
        if (const QStringView name = cells.value(header.name); name != gpu.name)
            gpu.name = printable(elided(name.toString(), 100));
        gpu.samples.push_back(sample);
        // Room for its share of the whole file, so that millions of samples are not copied as they grow.
        constexpr size_t kEnoughToJudge = 1024;
        if (gpu.samples.size() == kEnoughToJudge)
            gpu.samples.reserve(kEnoughToJudge * size_t(m_textSize / m_readSize + 1) / 16 * 17);
    }

    qsizetype m_textSize;
    qsizetype m_readSize = 0;
    std::optional<SmiHeader> m_header;
    QString m_unquoted;
    SmiTimes m_times;
    std::map<int, SmiGpu> m_gpus;
    int64_t m_lineNumber = 0;
    bool m_lastHadUnit = false;
    Problem m_badLines;
    Problem m_badValues;
    Problem m_badTimes;
};

} // namespace

std::vector<SmiGpu> parseSmiCsv(const QString& text, const QString& fileName, QStringList& warnings) {
    constexpr qsizetype kLongestLine = 4096;
    SmiParser parser(text.size());
    for (const QStringView line : QStringView(text).tokenize(u'\n'))
        parser.readLine(line.left(kLongestLine), line.end() == text.end());
    return parser.finish(fileName, warnings);
}

} // namespace nsx
