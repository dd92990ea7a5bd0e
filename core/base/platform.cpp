#include "core/base/platform.h"

#include <QFile>
#include <QRegularExpression>

#ifdef Q_OS_WIN
#include <io.h>
#include <qt_windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace nsx::platform {

void returnLargeBlocks() {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
#endif
}

#ifdef Q_OS_WIN

bool isTerminal(FILE* stream) {
    return _isatty(_fileno(stream)) != 0;
}

std::optional<int64_t> availableMemory() {
    MEMORYSTATUSEX status = {sizeof(status)};
    return GlobalMemoryStatusEx(&status) ? std::optional(int64_t(status.ullAvailPhys)) : std::nullopt;
}

int64_t peakMemory() {
    return 0;
}

#else

namespace {

/// The first group of `pattern` in one of Linux's status files; empty on other systems.
QString captured(const QString& path, const char* pattern) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QRegularExpression(pattern).match(file.readAll()).captured(1) : QString();
}

} // namespace

bool isTerminal(FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::optional<int64_t> availableMemory() {
    int64_t bytes = int64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    const auto lowerTo = [&bytes](int64_t limit) { bytes = limit > 0 ? std::min(bytes, limit) : bytes; };
    lowerTo(captured("/proc/meminfo", R"(MemAvailable:\s*(\d+))").toLongLong() * 1024);
    // A batch system limits a job through its control group, or one of that group's parents.
    for (QString group = captured("/proc/self/cgroup", "0::(.*)"); !group.isEmpty(); group = group.section('/', 0, -2))
        lowerTo(captured("/sys/fs/cgroup" + group + "/memory.max", R"(^(\d+))").toLongLong());
    if (rlimit limit = {}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        lowerTo(int64_t(limit.rlim_cur));
    return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

int64_t peakMemory() {
    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
#ifdef Q_OS_MACOS
    return usage.ru_maxrss;
#else
    return int64_t(usage.ru_maxrss) * 1024;
#endif
}

#endif

} // namespace nsx::platform
