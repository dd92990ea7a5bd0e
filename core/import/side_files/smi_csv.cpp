#include "core/import/side_files/smi_csv.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <QDateTime>
#include <QRegularExpression>

#include <map>

namespace nsx {
namespace {

QStringList splitCells(const QString& line, QChar separator) {
    QStringList cells(1);
    bool isQuoted = false;
    for (const QChar c : line) {
        if (c == '"')
            isQuoted = !isQuoted;
        else if (c == separator && !isQuoted)
            cells << QString();
        else
            cells.last() += c;
    }
    for (QString& cell : cells)
        cell = cell.trimmed();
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
            SmiHeader header = {separator, splitCells(line.toLower(), separator)};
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
};

/// Memory and clocks are whole numbers, so there a mark before three digits groups thousands. Elsewhere the last mark
/// is the decimal one.
std::optional<double> numberIn(const QString& cell, SmiGpu::Sensor sensor) {
    static const QRegularExpression form(
        R"(\A\+?([0-9][0-9., \x{a0}\x{202f}]*?(?:[eE][+-]?[0-9]+)?)\s*(%|MiB|MHz|W|C|°C)?\z)");
    static const QRegularExpression blanks(R"([ \x{a0}\x{202f}])");
    static const QRegularExpression thousands(R"([.,](?=[0-9]{3}(?![0-9eE])))");
    static const QRegularExpression earlierMarks(R"([.,](?=.*[.,]))");
    QString digits = form.match(cell).captured(1).remove(blanks);
    if (sensor == SmiGpu::MemoryUsed || sensor == SmiGpu::Clock)
        digits.remove(thousands);
    bool isNumber = false;
    const double value = digits.remove(earlierMarks).replace(',', '.').toDouble(&isNumber);
    return isNumber && value < 1e12 ? std::optional(value) : std::nullopt;
}

/// Year first, as nvidia-smi writes it. In any other order 01/02 could be either month.
std::optional<Nanos> timeIn(const QString& cell) {
    // A spreadsheet may drop the seconds, which would leave samples up to a minute from their place.
    const QDateTime time = cell.count(':') == 2 ? QDateTime::fromString(cell + 'Z', Qt::ISODateWithMs) : QDateTime();
    const int year = time.date().year();
    return year >= 2000 && year <= 2100 ? std::optional(time.toMSecsSinceEpoch() * kMillisecond) : std::nullopt;
}

class SmiParser {
public:
    void readLine(const QString& line, bool isLast) {
        static const QRegularExpression blank(R"(\A[\s,;"]*\z)");
        static const QRegularExpression sensorName(R"(utilization|memory|power|temperature|clocks)",
                                                   QRegularExpression::CaseInsensitiveOption);
        ++m_lineNumber;
        if (line.contains(blank))
            return;
        if (const auto header = line.contains(sensorName) ? SmiHeader::parse(line) : std::nullopt) {
            m_header = header;
            return;
        }
        if (m_header)
            readSample(*m_header, splitCells(line, m_header->separator), isLast);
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
    void note(Problem& problem, const QString& example) const {
        if (problem.count == 0)
            problem = {0, m_lineNumber, 0, example};
        problem.count += std::exchange(problem.lastLine, m_lineNumber) != m_lineNumber ? 1 : 0;
    }

    void readSample(const SmiHeader& header, QStringList cells, bool isLast) {
        static const QRegularExpression absent(R"(\A(\[.*\]|N/?A|-?)\z)", QRegularExpression::CaseInsensitiveOption);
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

        SmiGpu::Sample sample = {timeIn(cells.value(header.time))};
        if (!sample.localTime && header.time >= 0)
            note(m_badTimes, cells[header.time]);
        for (size_t sensor = 0; sensor < SmiGpu::SensorCount; ++sensor) {
            const QString cell = cells.value(header.sensors[sensor]);
            sample.values[sensor] = numberIn(cell, SmiGpu::Sensor(sensor));
            if (!sample.values[sensor] && !cell.contains(absent))
                note(m_badValues, cell);
        }
        SmiGpu& gpu = m_gpus[index];
        gpu.index = index;
        gpu.name = printable(elided(cells.value(header.name), 100));
        gpu.samples.push_back(sample);
    }

    std::optional<SmiHeader> m_header;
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
    SmiParser parser;
    const QStringList lines = text.split('\n');
    for (qsizetype i = 0; i < lines.size(); ++i)
        parser.readLine(lines[i].left(kLongestLine), i + 1 == lines.size());
    return parser.finish(fileName, warnings);
}

} // namespace nsx
