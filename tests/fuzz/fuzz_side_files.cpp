// The input is read as each of the text files that users bring.

#include "core/analysis/names/pattern_map.h"
#include "core/base/error.h"
#include "core/base/files/text_file.h"
#include "core/import/side_files/side_files.h"
#include "core/import/side_files/smi_csv.h"

using namespace nsx;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        const QString text = decodeText(QByteArray(reinterpret_cast<const char*>(data), qsizetype(size)), "input");
        NodeFiles node;
        QStringList warnings;
        parseMetadata(text, "metadata.txt", warnings);
        for (const SmiGpu& gpu : parseSmiCsv(text, "nvidia_smi.csv", warnings))
            gpu.curve(SmiGpu::Power, 3);
        parseCapture(text, "capture_meta.json", node, warnings);
        PatternMap::parse(text, "phases.json").match("decode_step");
    } catch (const Error&) {
        // A refusal is a sound answer.
    }
    return 0;
}
