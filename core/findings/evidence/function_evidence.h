#pragma once

#include "core/analysis/host_code/call_sites.h"
#include "core/analysis/host_code/culprits.h"
#include "core/findings/finding.h"

// What a finding says of the host's functions.

namespace nsx {

/// "`detokenize` (`engine.py:66`)"
QString functionAt(const Run& run, FunctionId function, int line);
QString functionAt(const Run& run, StackId frame);
/// The same, with what it is known to do: "data loading in `__next__` (`dataloader.py:741`)".
QString placeName(const Run& run, const Culprit& culprit);
/// "the thread `exporter`", or "thread 2443" where its name is only the program's.
QString threadName(const Trace& trace, ThreadId thread);
bool hasOwnName(const Trace& trace, ThreadId id);

/// Makes it the finding's subject, and lights its samples.
void blameFunction(const Run& run, const Culprit& culprit, Finding& finding);
/// What it rests on, who calls it, and what it calls.
void describeCulprit(const Run& run, const Culprit& culprit, Finding& finding);
/// Names the functions that hold much of `time`, or says why none can be named. Returns the activity that holds most of
/// it.
Activity describeFunctionsInside(const Run& run, const Groups<Charge>& charges, double time, Finding& finding);
inline Activity describeFunctionsInside(const StackProfile& profile, Finding& finding) {
    return describeFunctionsInside(profile.run(), profile.charges(), profile.time(), finding);
}
/// Names the lines that made the calls. Returns the one that made most, as prose, if there is one.
QString describeCallSites(const Run& run, const CallSites& sites, Finding& finding);

/// Empty for none.
QString adviceOn(Activity activity);

} // namespace nsx
