#include "core/findings/cost.h"

namespace nsx {

Statement Cost::phrase() const {
    if (!kind)
        return {"%1 of the %2 analysed", figure::Time{lost}, figure::Time{of}};
    const char* which = isOneStep ? "the" : isInMostSteps ? "every" : "the mean";
    return {"%1 of %2 %3 %4", figure::Time{lost}, which, figure::Time{of}, stepNoun(*kind)};
}

Statement Cost::improvement() const {
    const QString noun = kind ? stepNoun(*kind) : QString();
    const char* article = !isInMostSteps ? "the mean " : noun.startsWith('o') ? "an " : "a ";
    return {"%1 from %2 to about %3", kind ? article + noun : "this span", figure::Time{of},
            figure::Time{std::max(0.0, of - lost)}};
}

} // namespace nsx
