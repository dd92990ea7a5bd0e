#include "core/base/platform.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <thread>

// The Windows half uses no Qt, so that .ci/windows can build it on Linux.
#ifdef _WIN32
#include <windows.h>

#include <io.h>
#include <psapi.h>
#else
#include <QFile>
#include <QRegularExpression>

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace nsx::platform {

#ifdef _WIN32

namespace {

HANDLE handleOf(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

} // namespace

bool isTerminal(FILE* stream) {
    // _isatty would say yes of NUL too.
    DWORD mode = 0;
    return _fileno(stream) >= 0 && GetConsoleMode(handleOf(_fileno(stream)), &mode);
}

void prepareConsole() {
    // The console outlives us, and would keep the code page.
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(before); });
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return SetConsoleOutputCP(before), FALSE; }, TRUE);
}

std::optional<int64_t> availableMemory() {
    MEMORYSTATUSEX status = {sizeof(status)};
    return GlobalMemoryStatusEx(&status) ? std::optional(int64_t(status.ullAvailPhys)) : std::nullopt;
}

void tuneMemory() {}

int mostThreads() {
    return INT_MAX;
}

int64_t peakMemory() {
    PROCESS_MEMORY_COUNTERS counters = {};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return int64_t(counters.PeakWorkingSetSize);
}

std::error_code syncToDisk(int descriptor) {
    // Not _commit, whose errno does not tell the cause.
    return {FlushFileBuffers(handleOf(descriptor)) ? 0 : int(GetLastError()), std::system_category()};
}

void beforeTermination(std::function<void()> lastWork) {
    static const std::function<void()> work = std::move(lastWork);
    SetConsoleCtrlHandler([](DWORD) -> BOOL { return work(), FALSE; }, TRUE);
}

#else

namespace {

/// The first group of `pattern` in one of Linux's status files; empty on other systems.
QString captured(const QString& path, const char* pattern) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QRegularExpression(pattern).match(file.readAll()).captured(1) : QString();
}

/// `ulimit -v` and `ulimit -d` count what is reserved, whether or not it is ever used.
struct Reservation {
    int resource;
    const char* usedKiB; ///< Finds it in /proc/self/status.

    std::optional<int64_t> limit() const {
        rlimit value = {};
        const bool isLimited = getrlimit(resource, &value) == 0 && value.rlim_cur < rlim_t(INT64_MAX);
        return isLimited ? std::optional(int64_t(value.rlim_cur)) : std::nullopt;
    }
};
constexpr std::array<Reservation, 2> kReservations = {
    {{RLIMIT_AS, R"(VmSize:\s*(\d+))"}, {RLIMIT_DATA, R"(VmData:\s*(\d+))"}}};
constexpr int64_t kLimitedStackBytes = 2 << 20;
/// Stacks may take one part in so many of such a limit.
constexpr int64_t kLimitOverStacks = 32;

int64_t tightestLimit() {
    return std::min(kReservations[0].limit().value_or(INT64_MAX), kReservations[1].limit().value_or(INT64_MAX));
}

std::array<int, 2> signalPipe;

/// A handler may do next to nothing, so it only wakes a thread.
void passSignalOn(int signal) {
    const int savedErrno = errno;
    [[maybe_unused]] const auto written = write(signalPipe[1], &signal, sizeof(signal));
    errno = savedErrno;
}

} // namespace

bool isTerminal(FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void prepareConsole() {}

std::optional<int64_t> availableMemory() {
    int64_t bytes = int64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    const auto lowerTo = [&bytes](int64_t limit) { bytes = limit > 0 ? std::min(bytes, limit) : bytes; };
    lowerTo(captured("/proc/meminfo", R"(MemAvailable:\s*(\d+))").toLongLong() * 1024);
    // A batch system limits a job through its control group, or one of that group's parents. In a container that is
    // the root.
    const QStringList groups = captured("/proc/self/cgroup", "0::(.*)").split('/', Qt::SkipEmptyParts);
    for (qsizetype depth = 0; depth <= groups.size(); ++depth)
        lowerTo(captured("/sys/fs/cgroup/" + groups.first(depth).join('/') + "/memory.max", R"(^(\d+))").toLongLong());
    for (const Reservation& reservation : kReservations) {
        // An eighth goes to stacks, and to the room that growing arrays reserve ahead of their use.
        if (const auto limit = reservation.limit()) {
            const int64_t used = captured("/proc/self/status", reservation.usedKiB).toLongLong() * 1024;
            lowerTo(std::max<int64_t>(1, *limit - *limit / 8 - used));
        }
    }
    return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

void tuneMemory() {
#ifdef __GLIBC__
    // glibc otherwise learns to keep large blocks, a pile a thread.
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
    if (tightestLimit() == INT64_MAX) {
        // A heap then keeps so much at its top, and short-lived lists use the same pages again.
        mallopt(M_TOP_PAD, 2 << 20);
        return;
    }
    // Each thread would reserve an arena of 64 MiB, and a stack as large as `ulimit -s`.
    mallopt(M_ARENA_MAX, 1);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kLimitedStackBytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
#endif
}

int mostThreads() {
    return int(std::clamp<int64_t>(tightestLimit() / kLimitOverStacks / kLimitedStackBytes, 1, INT_MAX));
}

std::error_code syncToDisk(int descriptor) {
#ifdef Q_OS_MACOS
    const int result = fsync(descriptor);
#else
    const int result = fdatasync(descriptor);
#endif
    // Some file systems cannot be asked.
    const bool isDone = result == 0 || errno == EINVAL || errno == ENOTSUP || errno == ENOSYS;
    return {isDone ? 0 : errno, std::generic_category()};
}

void beforeTermination(std::function<void()> lastWork) {
    if (pipe(signalPipe.data()) != 0)
        return;
    for (const int end : signalPipe)
        fcntl(end, F_SETFD, FD_CLOEXEC);
    std::thread([work = std::move(lastWork)] {
        int signal = SIGTERM;
        while (read(signalPipe[0], &signal, sizeof(signal)) < 0 && errno == EINTR) {
        }
        // From here a second Ctrl+C ends the program at once.
        std::signal(signal, SIG_DFL);
        work();
        std::raise(signal);
    }).detach();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, passSignalOn) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    }
    // A write past `ulimit -f` then fails like any other, and is cleaned up after.
    std::signal(SIGXFSZ, SIG_IGN);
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

void prefault([[maybe_unused]] void* start, [[maybe_unused]] size_t bytes) {
#ifdef MADV_POPULATE_WRITE
    static const auto pageSize = size_t(sysconf(_SC_PAGESIZE));
    const size_t intoPage = reinterpret_cast<uintptr_t>(start) % pageSize;
    // Linux before 5.14 refuses, and then provides the pages one by one.
    madvise(static_cast<char*>(start) - intoPage, bytes + intoPage, MADV_POPULATE_WRITE);
#endif
}

} // namespace nsx::platform
