#pragma once

#include "core/trace/trace.h"

#include <QRegularExpression>

namespace nsx {

enum class StepClass : uint8_t { Decode, Prefill, Mixed, Common, Other };
constexpr size_t kStepClassCount = size_t(StepClass::Other) + 1;
/// "decode", "prefill", "mixed", "step" or "other".
const char* stepClassKey(StepClass kind);
std::optional<StepClass> stepClassNamed(const QString& key);
/// "decode step", "prefill", "step".
QString stepNoun(StepClass kind);
/// The same with its article.
QString aStepOf(StepClass kind);

/// What a label says of its step.
struct StepWork {
    std::optional<StepClass> kind;
    std::optional<int64_t> tokens;
    std::optional<int64_t> requests;
    std::optional<int64_t> contextTokens; ///< Summed over the requests.
};

struct Engine {
    QString name;
    std::vector<QRegularExpression> labels;
    std::string kernelMark; ///< Found in the names of its own kernels.
    QHash<QString, QString> advice;
};

/// What resources/engines.json knows of inference engines and of the words that label steps.
class Engines {
public:
    static const Engines& builtIn();

    /// What a family's name suggests.
    struct FamilyTraits {
        const Engine* engine = nullptr;
        bool saysStep = false;
        bool saysPrefill = false;
        bool saysDecode = false;
        bool saysWarmup = false;

        bool isStepLike() const { return saysStep || saysPrefill || saysDecode; }
    };
    FamilyTraits traitsOf(const QString& family) const;
    bool meansWaiting(const QString& family) const { return m_waiting.match(family).hasMatch(); }
    StepWork workOf(const QString& rangeName, const FamilyTraits& traits) const;
    /// Null where no kernel gives it away.
    const Engine* byKernels(const Trace& trace) const;

private:
    Engines();

    std::vector<Engine> m_engines;
    QRegularExpression m_anything;
    QRegularExpression m_step;
    QRegularExpression m_prefill;
    QRegularExpression m_decode;
    QRegularExpression m_warmup;
    QRegularExpression m_partOfStep;
    QRegularExpression m_waiting;
};

} // namespace nsx
