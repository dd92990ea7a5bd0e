#include "app/cli/terminal_progress.h"

#include "core/base/platform.h"

namespace nsx {

TerminalProgress::TerminalProgress(const Progress& progress) {
    if (!platform::isTerminal(stderr))
        return;
    m_painter = std::async(std::launch::async, [&progress, stopped = m_stop.get_future()] {
        constexpr int kWidth = 40;
        while (stopped.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
            const int percent = progress.percent();
            const std::string line =
                stageTitle(progress.stage()) + (percent > 0 ? ' ' + std::to_string(percent) + '%' : "");
            std::fprintf(stderr, "\r%-*s", kWidth, line.c_str());
        }
        std::fprintf(stderr, "\r%*s\r", kWidth, "");
    });
}

TerminalProgress::~TerminalProgress() {
    m_stop.set_value();
}

} // namespace nsx
