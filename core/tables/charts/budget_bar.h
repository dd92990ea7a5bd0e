#pragma once

#include "core/analysis/budget/part.h"

namespace nsx {

/// A stacked bar: a time, split in the proportions of a budget.
struct BudgetBar {
    QString label;
    Budget budget;
    double step = 0;
};

} // namespace nsx
