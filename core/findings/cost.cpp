#include "core/findings/cost.h"

namespace nsx {

Statement Cost::phrase() const {
    if (!kind)
        return {"%1 of the %2 analysed", figure::Time{lost}, figure::Time{of}};
    const char* which = isOneStep ? "the" : isInMostSteps ? "every" : "the mean";
    return {"%1 of %2 %3 %4", figure::Time{lost}, which, figure::Time{of}, stepNoun(*kind)};
}

Statement Cost::amount() const {
    return {"%1 %2", figure::Time{lost}, kind ? aStepOf(*kind) : "in all"};
}

} // namespace nsx
