#include "app/cli/terminal_output.h"

#include "app/command_line.h"
#include "core/base/platform.h"

namespace nsx {

void printVerdict(const Verdict& verdict, const QStringList& warnings, const QString& file) {
    if (!verdict.caveat.isEmpty())
        printLine(stdout, "Warning: " + printable(verdict.caveat));
    for (const QString& line : {verdict.headline, verdict.outlook, verdict.context}) {
        if (!line.isEmpty())
            printLine(stdout, printable(line));
    }
    for (const QString& warning : verdict.withoutCaveat(warnings))
        printLine(stdout, "Warning: " + printable(warning));
    printLine(stdout, "Report: " + printable(file));
}

TerminalProgress::TerminalProgress(const Progress& progress, const QString& lead) {
    if (!platform::isTerminal(stderr))
        return;
    m_painter = std::async(std::launch::async, [&progress, lead = lead.toStdString(), stopped = m_stop.get_future()] {
        constexpr int kWidth = 40;
        while (stopped.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
            const int percent = progress.percent();
            const std::string line =
                lead + stageTitle(progress.stage()) + (percent > 0 ? ' ' + std::to_string(percent) + '%' : "");
            std::fprintf(stderr, "\r%-*s", kWidth, line.c_str());
        }
        std::fprintf(stderr, "\r%*s\r", kWidth, "");
    });
}

TerminalProgress::~TerminalProgress() {
    m_stop.set_value();
}

} // namespace nsx
