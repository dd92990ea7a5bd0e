#include "core/import/pytorch/json_probe.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/import/byte_stream.h"
#include "core/import/importer.h"
#include "core/import/pytorch/json_bounds.h"
#include "core/import/sweep/stored_report.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace nsx {
namespace {

const Message kMakeOne = Message::tr("Open a file that `export_chrome_trace` or `tensorboard_trace_handler` of "
                                     "`torch.profiler` wrote, or an export of Nsight Systems.");

/// None where the file cannot be read: opening it says why.
std::string startOf(const QString& path) {
    constexpr size_t kEnough = 64 << 10;
    std::string start(kEnough, '\0');
    try {
        start.resize(ByteStream(path, path).read(start.data(), start.size()));
    } catch (const Error&) {
        start.clear();
    }
    return start;
}

bool isUtf16(std::string_view text) {
    return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
}

bool isJson(std::string_view text) {
    return jsonIn(text).starts_with('{') || jsonIn(text).starts_with('[');
}

} // namespace

std::string_view jsonIn(std::string_view text) {
    constexpr std::string_view kMark = "\xef\xbb\xbf";
    return text.substr(skipSpace(text, text.starts_with(kMark) ? kMark.size() : 0));
}

bool hasPytorchKeys(std::string_view text) {
    constexpr std::array keys = {"deviceProperties", "computeProperties", "distributedInfo", "baseTimeNanoseconds"};
    return std::any_of(keys.begin(), keys.end(), [text](auto key) { return valueOfKey(text, key); }) ||
           (valueOfKey(text, "schemaVersion") && valueOfKey(text, "traceEvents"));
}

bool isJsonFile(const QString& path) {
    static const QRegularExpression ending(R"(\.json(\.gz)?\z)", QRegularExpression::CaseInsensitiveOption);
    return isJson(startOf(path)) || path.contains(ending);
}

bool isFromPytorch(const QString& path) {
    // A tool may have moved the keys behind the events.
    static const QRegularExpression event(
        R"re("cat"\s*:\s*"(cpu_op|cuda_runtime|kernel|python_function|user_annotation|Operator)")re");
    static const QRegularExpression ending(R"(\.pt\.trace\.json(\.gz)?\z)", QRegularExpression::CaseInsensitiveOption);
    const std::string start = startOf(path);
    if (!isJson(start))
        return QFileInfo(path).size() > 0 && path.contains(ending);
    return hasPytorchKeys(start) || QString::fromLatin1(start).contains(event);
}

QString withoutHostName(const QString& path) {
    static const QRegularExpression automatic(R"([^/]+(_(\d+)\.(async_llm\.)?\d+\.pt\.trace\.json(\.gz)?)\z)");
    const QRegularExpressionMatch name = automatic.match(path);
    if (!name.hasMatch())
        return path;
    // A worker's name that the user chose may end in a number too, which is then not the events' pid.
    const QString start = QString::fromLatin1(startOf(path));
    const bool isChosen = start.contains(R"("pid")") &&
                          !start.contains(QRegularExpression(R"("pid"\s*:\s*"?)" + name.captured(2) + R"(\b)"));
    return isChosen ? path : path.left(name.capturedStart()) + '*' + name.captured(1);
}

void refuseWithoutEvents(const QString& path, std::string_view start, bool isWhole) {
    if (start.empty())
        throw Error(path, Message::tr("The file is empty."), Message::tr("Copy it again."));
    refuseLfsPointer(path, start);
    if (isUtf16(start))
        throw Error(path, Message::tr("The file is in UTF-16, and a trace is in UTF-8."),
                    Message::tr("Copy the profiler's own file, or save this one as UTF-8."));
    if (!isJson(start))
        throw Error(path, Message::tr("This is not JSON, and so no trace of PyTorch's profiler."), kMakeOne);
    if (beginsAsReport(path))
        throw Error(path, Message::tr("This is a report, not a trace."),
                    Message::tr("Open the trace that it was made from, or list reports with --sweep."),
                    Error::OpenSweep);
    if (!isWhole)
        throw Error(path,
                    Message::tr("The first %1 of this JSON file have no `traceEvents`, so it is no trace.")
                        .with(formatBytes(double(limits::kEventBytes))),
                    kMakeOne);
    if (hasPytorchKeys(start) && !endOfContainer(jsonIn(start), 0))
        throw Error(path, Message::tr("The trace is cut short before its first event."), Message::tr("Copy it again."));
    if (valueOfKey(start, "nodes") && valueOfKey(start, "schema"))
        throw Error(path, Message::tr("This is an execution trace, which has PyTorch's operators but no times."),
                    kMakeOne);
    throw Error(path, Message::tr("This JSON file has no list `traceEvents`, so it is no trace."), kMakeOne);
}

void refuseForeignEvents(const QString& path) {
    if (startOf(path).find(R"("CPU functions")") != std::string::npos)
        throw Error(path, Message::tr("This trace is from the old `torch.autograd.profiler`, which times no kernels."),
                    Message::tr("Capture again with `torch.profiler.profile`."));
    throw Error(path, Message::tr("This JSON file has none of the events that PyTorch's profiler writes."), kMakeOne);
}

} // namespace nsx
