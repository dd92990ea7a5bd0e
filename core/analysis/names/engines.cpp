#include "core/analysis/names/engines.h"

#include "core/base/files/text_file.h"
#include "core/base/json.h"

namespace nsx {
namespace {

StepWork workFromCounts(const QRegularExpressionMatch& match) {
    constexpr int64_t kMost = 1'000'000'000;
    const auto number = [&](const char* group) { return std::min<int64_t>(match.captured(group).toLongLong(), kMost); };
    if (const int64_t mixed = number("mixed_requests"); mixed > 0)
        return {.kind = StepClass::Mixed, .requests = mixed};
    const int64_t prefills = number("prefill_requests");
    const int64_t decodes = number("decode_requests");
    if (prefills + decodes == 0)
        return {};
    StepWork work = {prefills == 0 ? StepClass::Decode : decodes == 0 ? StepClass::Prefill : StepClass::Mixed};
    work.requests = prefills + decodes;
    if (const int64_t context = number("prefill_context") + number("decode_context"); context > 0)
        work.contextTokens = context;
    // Where a label counts only requests, each one in decode stands for one token.
    if (prefills == 0 || number("prefill_tokens") > 0)
        work.tokens = number("prefill_tokens") + std::max(number("decode_tokens"), decodes);
    return work;
}

} // namespace

const char* stepClassKey(StepClass kind) {
    constexpr std::array<const char*, kStepClassCount> keys = {
        QT_TR_NOOP("decode"), QT_TR_NOOP("prefill"), QT_TR_NOOP("mixed"), QT_TR_NOOP("step"), QT_TR_NOOP("other")};
    return keys[size_t(kind)];
}

std::optional<StepClass> stepClassNamed(const QString& key) {
    for (size_t kind = 0; kind < kStepClassCount; ++kind) {
        if (key == QLatin1String(stepClassKey(StepClass(kind))))
            return StepClass(kind);
    }
    return std::nullopt;
}

QString stepNoun(StepClass kind) {
    // "Every other step" would be every second one.
    if (kind == StepClass::Other)
        return "unusual step";
    const QString key = stepClassKey(kind);
    return kind == StepClass::Prefill || kind == StepClass::Common ? key : key + " step";
}

QString aStepOf(StepClass kind) {
    return (kind == StepClass::Other ? "an " : "a ") + stepNoun(kind);
}

Engines::Engines() {
    const QString path = ":/engines.json";
    const Json json = parseJsonObject(readTextFile(path), path);
    QStringList patterns;
    for (const Json& entry : json["engines"]) {
        Engine engine = {.name = entry["name"].get<QString>(), .kernelMark = entry.value("kernels", "")};
        for (const Json& label : entry["labels"])
            patterns << engine.labels.emplace_back(label.get<QString>()).pattern();
        for (const auto& advice : entry["advice"].items())
            engine.advice[QString::fromStdString(advice.key())] = advice.value().get<QString>();
        m_engines.push_back(std::move(engine));
    }
    const auto words = [&](const char* key) { return QRegularExpression("(?i:" + json[key].get<QString>() + ')'); };
    m_step = words("step_words");
    m_prefill = words("prefill_words");
    m_decode = words("decode_words");
    m_warmup = words("warmup_words");
    m_partOfStep = words("part_of_step_words");
    m_waiting = words("waiting_words");
    patterns << m_step.pattern() << m_prefill.pattern() << m_decode.pattern() << m_warmup.pattern();
    // The groups lose their names, which must not repeat.
    m_anything.setPattern(patterns.join('|').replace('#', '0').replace(QRegularExpression(R"(\?<\w+>)"), "?:"));
}

const Engines& Engines::builtIn() {
    static const Engines engines;
    return engines;
}

Engines::FamilyTraits Engines::traitsOf(const QString& family) const {
    // One match turns away nearly all of what may be millions of families.
    const QString example = QString(family).replace('#', '0');
    if (!m_anything.match(example).hasMatch())
        return {};
    const bool isPart = m_partOfStep.match(family).hasMatch();
    const auto says = [&](const QRegularExpression& words) { return !isPart && words.match(family).hasMatch(); };
    FamilyTraits traits = {nullptr, says(m_step), says(m_prefill), says(m_decode), m_warmup.match(family).hasMatch()};
    for (const Engine& engine : m_engines) {
        if (std::any_of(engine.labels.begin(), engine.labels.end(),
                        [&](const QRegularExpression& label) { return label.match(example).hasMatch(); }))
            traits.engine = &engine;
    }
    return traits;
}

StepWork Engines::workOf(const QString& rangeName, const FamilyTraits& traits) const {
    if (traits.engine) {
        for (const QRegularExpression& label : traits.engine->labels) {
            if (const StepWork work = workFromCounts(label.match(rangeName)); work.kind)
                return work;
        }
    }
    if (traits.saysPrefill)
        return {traits.saysDecode ? StepClass::Mixed : StepClass::Prefill};
    return traits.saysDecode ? StepWork{StepClass::Decode} : StepWork();
}

const Engine* Engines::byKernels(const Trace& trace) const {
    for (NameId name; name < trace.names.size(); ++name) {
        if (!(trace.nameUses[name] & UsedByOperation))
            continue;
        for (const Engine& engine : m_engines) {
            if (!engine.kernelMark.empty() && trace.names[name].find(engine.kernelMark) != std::string_view::npos)
                return &engine;
        }
    }
    return nullptr;
}

} // namespace nsx
