// The input is read as each of the text files that users bring.

#include "core/analysis/pattern_map.h"
#include "core/base/error.h"
#include "core/import/side_files.h"
#include "core/import/text_file.h"

using namespace nsx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const QString text = decodeText(QByteArray(reinterpret_cast<const char*>(data), qsizetype(size)));
    SideFiles files;
    files.parseMetadata(text);
    for (const SmiGpu& gpu : parseSmiCsv(text, files.warnings))
        gpu.curve(SmiGpu::Power, 3);
    try {
        files.parseCapture(text, "capture_meta.json");
        PatternMap::parse(text, "phases.json").match("decode_step");
    } catch (const Error&) {
        // A refusal is a sound answer.
    }
    return 0;
}
