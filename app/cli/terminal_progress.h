#pragma once

#include "core/base/progress.h"

#include <future>

namespace nsx {

/// While it lives, shows `progress` on one line of standard error, if that is a terminal.
class TerminalProgress {
public:
    explicit TerminalProgress(const Progress& progress);
    ~TerminalProgress();
    Q_DISABLE_COPY_MOVE(TerminalProgress)

private:
    std::promise<void> m_stop;
    std::future<void> m_painter;
};

} // namespace nsx
