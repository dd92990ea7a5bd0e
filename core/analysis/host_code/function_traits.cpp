#include "core/analysis/host_code/function_traits.h"

#include "core/analysis/names/pattern_map.h"
#include "core/base/parallel.h"

namespace nsx {
namespace {

constexpr qsizetype kLongestText = 400;
constexpr size_t kLongestSignature = 2000;

QString labelOf(const PatternMap& patterns, const QString& text) {
    const std::optional<qsizetype> match = patterns.match(text);
    return match ? patterns.labels()[*match] : QString();
}

Origin originOf(const QString& file) {
    static const PatternMap patterns = PatternMap::load(":/function_origins.json");
    const QString label = labelOf(patterns, file);
    return label == "runtime" ? Origin::Runtime : label == "library" ? Origin::Library : Origin::User;
}

/// "Foo::run::{lambda#1}::operator()" for "void Foo<int>::run(int)::{lambda()#1}::operator()() const".
QString withoutSignature(QString symbol) {
    static const QRegularExpression noise(R"(\(anonymous namespace\)::|(?<=\)) const|\[abi:\w+\]| \[clone[^\]]*\])");
    static const QRegularExpression operatorSign(R"(\Goperator ?(\(\)|[-+*/%^&|~!=<>,\[\]]+|new|delete))");
    symbol.remove(noise);
    QString name;
    int depth = 0;
    for (qsizetype at = 0; at < symbol.size(); ++at) {
        const QChar letter = symbol[at];
        if (const QString sign = letter == 'o' ? operatorSign.match(symbol, at).captured() : QString();
            !sign.isEmpty()) {
            name += depth == 0 ? sign : QString();
            at += sign.size() - 1;
        } else if (letter == '<' || letter == '(' || letter == '>' || letter == ')') {
            depth = std::max(0, depth + (letter == '<' || letter == '(' ? 1 : -1));
        } else if (depth == 0) {
            name = letter == ' ' && !name.startsWith('[') && at + 1 < symbol.size() ? QString() : name + letter;
        }
    }
    return name.isEmpty() ? symbol : name;
}

FunctionTraits describe(const Trace& trace, const Function& function, Origin ofFile) {
    static const PatternMap patterns = PatternMap::load(":/function_activities.json");
    static const QHash<QString, Activity> activities = {{"collecting", Activity::Collecting},
                                                        {"compiling", Activity::Compiling},
                                                        {"tokenizing", Activity::Tokenizing},
                                                        {"loading", Activity::LoadingData}};
    const QString whole = toQString(trace.names[function.name].substr(0, kLongestSignature));
    // As in prose, so that an edit can be copied from a report.
    const QString name =
        named(function.language == CodeLanguage::Native ? withoutSignature(whole) : whole).mid(1).chopped(1);
    const QString label = labelOf(patterns, trace.names.text(function.file).right(kLongestText) + ':' + name);
    const bool isPart = name == "<genexpr>" || (name.startsWith('<') && name.endsWith("comp>"));
    return {name, isPart ? Origin::Runtime : ofFile, activities.value(label), label == "sleeping", isPart};
}

} // namespace

const char* activityNoun(Activity activity) {
    constexpr std::array<const char*, kActivityCount> nouns = {"", QT_TR_NOOP("garbage collection"),
                                                               QT_TR_NOOP("compiling"), QT_TR_NOOP("tokenizing"),
                                                               QT_TR_NOOP("data loading")};
    return nouns[size_t(activity)];
}

By<FunctionId, std::vector<FunctionTraits>> describeFunctions(const Trace& trace) {
    const StackTree& stacks = trace.stacks;
    Groups<std::optional<Origin>> byFile;
    By<FunctionId, std::vector<FunctionTraits>> traits(stacks.functionCount());
    for (FunctionId id(1); id < traits.size(); ++id) {
        std::optional<Origin>& origin = byFile[stacks[id].file];
        if (!origin)
            origin = originOf(trace.names.text(stacks[id].file).left(kLongestText));
        traits[id].origin = *origin;
    }
    parallelForMany(traits.size() - 1, [&](size_t i) {
        const FunctionId id(i + 1);
        traits[id] = describe(trace, stacks[id], traits[id].origin);
    });
    return traits;
}

QString placeOfFunction(const Trace& trace, FunctionId function, int line) {
    const QString path = trace.names.text(trace.stacks[function].file);
    const QString file = path.section('/', path.endsWith("/__init__.py") ? -2 : -1);
    return line > 0 && !file.isEmpty() ? file + ':' + QString::number(line) : file;
}

} // namespace nsx
