#include "core/analysis/names/short_names.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace nsx {
namespace {

constexpr qsizetype kLongestName = 80;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// The qualified name that `text` starts with, and all that follows its opening angle bracket.
struct Head {
    QString name;
    QString arguments;
};

Head headOf(const QString& text) {
    static const QRegularExpression end("[<(,>]");
    const qsizetype at = text.indexOf(end);
    if (at <= 0)
        return {text, {}};
    return {text.left(at).trimmed().section(' ', -1), text[at] == '<' ? text.mid(at + 1) : QString()};
}

/// "aiter::rmsnorm" from "_ZN5aiter7rmsnormIDF16bEEv...". ROCm leaves a name so where it has a type that it does not
/// know.
QString nameInMangled(const QString& mangled) {
    static const QRegularExpression length(R"(\GL?([1-9]\d{0,2}))");
    QStringList parts;
    for (qsizetype at = mangled.startsWith("_ZN") ? 3 : 2; at < mangled.size() && parts.size() < 8;) {
        const QRegularExpressionMatch match = length.match(mangled, at);
        if (!match.hasMatch())
            break;
        parts << mangled.mid(match.capturedEnd(), match.captured(1).toInt());
        at = mangled[2] == 'N' ? match.capturedEnd() + parts.back().size() : mangled.size();
    }
    parts.removeAll("_GLOBAL__N_1");
    return parts.join("::");
}

Head outermostHead(const QString& demangled) {
    if (demangled.startsWith("_Z"))
        return {nameInMangled(demangled.left(4096)), {}};
    static const QRegularExpression noise(
        R"(^void |\(anonymous namespace\)::|<unnamed>::|\bat::native::|\bat::|^std::enable_if<.*?>::type )");
    return headOf(demangled.left(4096).remove(noise));
}

/// What one of PyTorch's generic kernels does, from the first functor or caller among its template arguments.
QString functorIn(const QString& arguments) {
    static const QRegularExpression functor(R"(\b(\w*Functor\w*|\w+Ops|\w+_functor|\w+_kernel\w*|\w+_cuda\w*)\b)");
    static const QRegularExpression adaptor(
        R"(^(gpu_|launch_(legacy|vec)|opmath_|func_wrapper|[AB]?(Un|Bin)aryFunctor$|\w*(elementwise|scatter_gather)\w*kernel))");
    static const QRegularExpression decoration(
        R"(^launch_|^CUDAFunctor(OnSelf|OnOther)?_|(_kernel|_cuda|_impl|_functor)+\w*$)");
    for (const QRegularExpressionMatch& match : functor.globalMatch(arguments)) {
        if (QString name = match.captured(1); !adaptor.match(name).hasMatch())
            return name.remove(decoration);
    }
    return {};
}

} // namespace

QString kernelFunctionName(const QString& demangled) {
    return demangled.startsWith("_Z") ? demangled : outermostHead(demangled).name.section("::", -1);
}

QString shortKernelName(const QString& demangled) {
    static const QRegularExpression wrapper(R"(^cutlass\w*::(device_kernel|Kernel\d?)$|(^|::)enable_sm\d\w*$)");
    static const QRegularExpression generic(R"((elementwise|reduce|multi_tensor_apply)_kernel\w*$)");

    Head head = outermostHead(demangled);
    while (!head.arguments.isEmpty() && wrapper.match(head.name).hasMatch())
        head = headOf(head.arguments);
    QString name = head.name.section("::", -3);
    if (generic.match(name).hasMatch()) {
        if (const QString functor = functorIn(head.arguments); !functor.isEmpty())
            name += '<' + functor + '>';
    }
    return printable(elided(name.isEmpty() ? demangled : name, kLongestName));
}

std::string_view plainCallName(std::string_view name) {
    const size_t version = name.rfind("_v");
    // The driver's own `_v2` is part of a name; the runtime's versions have four digits or more.
    if (version != std::string_view::npos && name.size() - version >= 6 &&
        std::all_of(name.begin() + version + 2, name.end(), isDigit))
        name.remove_suffix(name.size() - version);
    if (name.ends_with("_ptsz") || name.ends_with("_ptds"))
        name.remove_suffix(5);
    return name;
}

void familyOf(std::string_view name, std::string& family) {
    family.clear();
    name = name.substr(0, name.find(", sizes = ["));
    for (size_t at = 0; at < name.size();) {
        if (!isDigit(name[at])) {
            family += name[at++];
            continue;
        }
        while (at < name.size() && isDigit(name[at]))
            ++at;
        family += '#';
        for (const std::string_view suffix : {", op_id = #", ", seq = #"}) {
            if (family.ends_with(suffix))
                family.erase(family.size() - suffix.size());
        }
    }
}

} // namespace nsx
