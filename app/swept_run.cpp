#include "app/swept_run.h"

#include "core/base/files/text_file.h"
#include "core/base/json.h"
#include "core/report/report.h"
#include "core/report/sweep/sweep_report.h"

#include <QDir>

namespace nsx {

SweptRun::SweptRun(ListedRun listed)
    : m_listed(std::move(listed)), m_summary{m_listed.name}, m_inputs(m_listed.paths) {}

OutputFiles SweptRun::reportOfTrace(const Request& request, Progress& progress) {
    auto [explanation, tables] = prepareReport(openRun(m_listed.paths, request.optionsFor(request.window), progress),
                                               request.window, request.reportOptions);
    m_inputs += inputsOf(*explanation, nullptr, request.reportOptions);
    progress.begin(Progress::Stage::Writing);
    return renderReport(*explanation, nullptr, request.reportOptions, std::move(tables));
}

void SweptRun::read(const Request& request, Progress& progress) {
    const QString& path = m_listed.paths.front();
    try {
        OutputFiles report =
            m_listed.isReport ? onlyReportJson(readTextFile(path).toUtf8()) : reportOfTrace(request, progress);
        const auto json = std::find_if(report.begin(), report.end(),
                                       [](const OutputFile& file) { return file.path == "report.json"; });
        m_summary = summaryOf(parseJsonObject(QString::fromUtf8(json->bytes.value_or(QByteArray())), path),
                              m_listed.name, path);
        m_summary.isFromReport = m_listed.isReport;
        for (OutputFile& file : report) {
            if (file.bytes)
                file.bytes = qCompress(*file.bytes, 1);
        }
        m_packedReport = std::move(report);
    } catch (const Error& error) {
        // The name alone, as a page is passed on.
        const QString name = QFileInfo(QDir::cleanPath(error.file())).fileName();
        fail(fill("%1: %2", named(name), error.explanation()).simplified());
    } catch (const std::bad_alloc&) {
        fail(outOfMemory().explanation());
    }
}

MovedFiles SweptRun::writeReport(const QString& folder, const SweptRuns& all) const {
    const QDir target(QDir(folder).filePath("runs/" + m_listed.folder));
    const bool isInPlace =
        m_listed.isReport && QFileInfo(target.filePath("report.json")) == QFileInfo(m_listed.paths.front());
    if (m_packedReport.empty() || isInPlace)
        return {};
    OutputFiles files = m_packedReport;
    for (OutputFile& file : files) {
        if (file.bytes)
            file.bytes = qUncompress(*file.bytes);
    }
    // The other runs' traces are safe as traces, and checking each file against them all would be quadratic.
    QStringList inputs = m_inputs;
    for (const SweptRun& other : all)
        inputs += other.m_listed.isReport ? other.m_listed.paths : QStringList();
    return writeOutput(target.path(), files, inputs);
}

std::vector<ListedRun> listSweep(const Request& request, Progress& progress) {
    const CategoryRules checked(request.runOptions.categoriesFile);
    return listRuns(request.paths, progress);
}

std::vector<RunSummary> summariesOf(const SweptRuns& runs) {
    std::vector<RunSummary> summaries;
    summaries.reserve(runs.size());
    for (const SweptRun& run : runs)
        summaries.push_back(run.summary());
    return summaries;
}

ExitCode exitCodeAfter(const SweptRuns& runs) {
    const bool areAllRead = std::all_of(runs.begin(), runs.end(), [](auto& run) { return run.summary().isRead(); });
    return areAllRead ? Success : UnusableFile;
}

QStringList inputsOf(const SweptRuns& runs) {
    QStringList inputs;
    for (const SweptRun& run : runs)
        inputs += run.inputs();
    inputs.removeDuplicates();
    return inputs;
}

MovedFiles writeSweep(const QString& folder, const Sweep& sweep, bool hasHtml, const QStringList& inputs) {
    return writeOutput(folder, renderSweep(sweep, hasHtml), inputs, "sweep");
}

} // namespace nsx
