#pragma once

#include "core/analysis/ledger.h"
#include "core/analysis/name_traits.h"

namespace nsx {

/// Where all of one rank's time went, over the whole capture.
struct Account {
    Ledger ledger;
};

/// Gives each instant to the first that applies of compute, waiting, transfer, copy and idle. One pass over the rank's
/// operations.
Account accountFor(const Trace& trace, const NameTraits& traits, Index rank);

} // namespace nsx
