#pragma once

#include "core/base/progress.h"
#include "core/findings/verdict.h"

#include <future>

namespace nsx {

/// Then the warnings, and the `file` that has the rest.
void printVerdict(const Verdict& verdict, const QStringList& warnings, const QString& file);

/// While it lives, shows `progress` on one line of standard error, if that is a terminal.
class TerminalProgress {
public:
    explicit TerminalProgress(const Progress& progress, const QString& lead = {});
    ~TerminalProgress();
    Q_DISABLE_COPY_MOVE(TerminalProgress)

private:
    std::promise<void> m_stop;
    std::future<void> m_painter;
};

} // namespace nsx
