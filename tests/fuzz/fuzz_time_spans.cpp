// The input is the value of --window. What is accepted must survive being written and read again.

#include "core/analysis/window_choice.h"

using namespace nsx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const auto choice = WindowChoice::parse(QString::fromUtf8(reinterpret_cast<const char*>(data), qsizetype(size)));
    if (choice && WindowChoice::parse(choice->toString()) != choice)
        std::abort();
    return 0;
}
