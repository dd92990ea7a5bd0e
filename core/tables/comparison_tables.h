#pragma once

#include "core/compare/comparison.h"
#include "core/tables/table.h"

namespace nsx {

/// The parts, each opening into at most `items` roles, kernels or ranges. Scripts get kernels by name in place of
/// roles.
Table bridgeTable(const Comparison& comparison, const Bridge& bridge, size_t items, bool isByName = false);
/// The items of the basis, across all its parts: its kernels, or else its ranges.
Table bridgeItemTable(const Comparison& comparison, bool ofKernels);
Table stepTimesTable(const Comparison& comparison);
Table settingsTable(const Comparison& comparison);

/// Each role in both runs, and the two mean layers part by part.
Table rolePairTable(const Comparison& comparison);
/// The same, but with other rank counts led by the roles that scaled worst.
Table roleShortfallTable(const Comparison& comparison);
Table layerPairTable(const Comparison& comparison);

} // namespace nsx
