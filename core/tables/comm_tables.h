#pragma once

#include "core/analysis/analysis.h"
#include "core/tables/table.h"

namespace nsx {

inline const Message kNoCollectives = Message::tr(
    "No collectives. For several GPUs, capture the whole process tree, or open one export a rank together.");

/// One row an operation; with `bySize` each opens into its message sizes.
Table collectiveTable(const Run& run, const CommSummary& comm, bool bySize);

/// Who waits, and who is waited for.
Table rankSkewTable(const Run& run, const CommSummary& comm);

/// Timed by the kernels, and counted on every rank.
Table ncclOpTable(const Run& run, const CommSummary& comm);
Table ncclByPidTable(const Run& run, const CommSummary& comm);

Table nvlinkTable(const Run& run, const std::vector<Spans>& spans);

/// Each file with the shift that its clock was given.
Table fileTable(const Trace& trace);

} // namespace nsx
