// Checks the Windows half of `platform` and the manifest without Qt. .ci/windows builds it, and gives it one argument.

#include "core/base/platform.h"

#include <cstring>
#include <filesystem>
#include <vector>

using namespace nsx;

namespace {

int failures = 0;

void check(bool holds, const char* claim) {
    std::printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
    failures += !holds;
}

} // namespace

int main(int argc, char** argv) {
    platform::prepareConsole();
    check(argc == 2 && std::strcmp(argv[1], "训练") == 0, "an argument arrives as UTF-8");

    FILE* file = std::fopen("训练.tmp", "wb");
    check(file && std::filesystem::exists(L"训练.tmp"), "the C library takes a path as UTF-8");
    if (file) {
        check(!platform::syncToDisk(_fileno(file)), "a file can be synced");
        std::fclose(file);
        std::remove("训练.tmp");
    }
    check(bool(platform::syncToDisk(-1)), "a failed sync is an error");
    check(!platform::isTerminal(std::fopen("NUL", "w")), "NUL is no terminal");

    constexpr int64_t kBytes = 64 << 20;
    const int64_t before = platform::peakMemory();
    const std::vector<char> block(kBytes, 1);
    const int64_t growth = platform::peakMemory() - before;
    check(growth > kBytes / 2 && growth < 2 * kBytes, "the peak follows what is used");
    check(platform::availableMemory() > kBytes, "the free memory is known");
    return failures;
}
