#pragma once

#include "core/compare/sweep/sweep.h"

namespace nsx::test {

/// A steady run of one model over all of its GPUs. Times are a decode step's milliseconds.
inline RunSummary madeSummary(const QString& name, Index gpus, double compute, double transfer = 0, double idle = 0,
                              std::optional<double> tokens = 8) {
    RunSummary run = {.name = name, .headline = "Read.", .ranks = gpus, .job = {gpus, 1}};
    RunSummary::Steps& steps = run.classes.emplace_back(
        RunSummary::Steps{StepClass::Decode, {(compute + transfer + idle) * kMillisecond, 0, 50}, tokens});
    steps.budget[Part::Gemm] = Nanos(compute * kMillisecond);
    steps.budget[Part::CommTransfer] = Nanos(transfer * kMillisecond);
    steps.budget[Part::Host] = Nanos(idle * kMillisecond);
    run.settings.push_back({"layers", "32"});
    addNameSettings(run.settings, name);
    return run;
}

} // namespace nsx::test

#define QVERIFY_HAS(text, words) QVERIFY2(QString(text).contains(words), qPrintable(text))
