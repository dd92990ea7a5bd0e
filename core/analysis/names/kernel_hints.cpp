#include "core/analysis/names/kernel_hints.h"

#include "core/analysis/names/pattern_map.h"

#include <QHash>

namespace nsx {

Hint hintOf(const QString& kernel, Part category) {
    static const PatternMap patterns = PatternMap::load(":/kernel_hints.json");
    static const QHash<QString, Hint> byLabel = {
        {"none", Hint::None},       {"matmul", Hint::Matmul},     {"attention", Hint::Attention},
        {"softmax", Hint::Softmax}, {"routing", Hint::Routing},   {"lookup", Hint::Lookup},
        {"loss", Hint::Loss},       {"sampling", Hint::Sampling}, {"backward", Hint::Backward},
        {"fill", Hint::Fill},       {"lists", Hint::Lists}};
    const std::optional<qsizetype> match = patterns.match(kernel);
    const std::optional<Hint> byName = match ? std::optional(byLabel[patterns.labels()[*match]]) : std::nullopt;
    if (isComm(category))
        return Hint::Comm;
    if (byName == Hint::Backward || byName == Hint::None || byName == Hint::Lists)
        return *byName;
    switch (category) {
    case Part::Gemm:
    case Part::Convolution: return Hint::Matmul;
    case Part::Attention: return Hint::Attention;
    case Part::Sampling: return Hint::Sampling;
    case Part::Optimizer: return Hint::Update;
    // A router may take an argmax too.
    case Part::Moe: return byName ? Hint::Routing : Hint::Matmul;
    default: return byName.value_or(Hint::None);
    }
}

} // namespace nsx
