#pragma once

#include "core/analysis/job_shape.h"
#include "core/base/format.h"
#include "core/compare/noise.h"
#include "core/compare/sweep/run_settings.h"

#include <nlohmann/json_fwd.hpp>

namespace nsx {

/// That of the report.json which this version writes, and the newest that it reads.
constexpr int kReportFormatVersion = 1;

/// All that a sweep keeps of a run: a few kilobytes. It is always read from the run's report.json, so a stored one
/// gives what its trace would.
struct RunSummary {
    struct Steps {
        StepClass kind = StepClass::Common;
        StepSample times;
        std::optional<double> tokens; ///< Those that one rank sees in a step.
        bool areTokensGiven = false;  ///< By `--tokens`, which holds for all runs alike.
        Budget budget;                ///< Only its proportions count.

        /// Its share of the mean step.
        double aStep(Nanos time) const { return times.mean * ratio(double(time), double(budget.total())); }
    };
    /// A finding or an opportunity.
    struct Fault {
        QString kind;
        QString title;
        std::optional<double> percent;
        QStringList advice;
    };

    QString name;
    /// Why it has no figures, as prose. Both are empty for a run that has yet to be read.
    QString error;
    QString headline;
    QString caveat;
    QStringList warnings;
    bool isFromReport = false;
    bool isModelled = false;

    Index ranks = 0;
    JobShape job;
    bool sharesGpus = false;
    std::vector<Steps> classes; ///< The main one first.
    bool areStepsGuessed = false;
    /// Early reports have a budget only for all of their time, which other classes of steps are part of.
    bool isBudgetRough = false;
    std::vector<Fault> findings;
    std::vector<Fault> opportunities;
    /// The main class's step by the size of tensor parallelism, today's included.
    std::map<Index, double> projection;
    std::vector<RunSetting> settings;

    bool isRead() const { return !headline.isEmpty(); }
    bool isWaiting() const { return !isRead() && error.isEmpty(); }
};

/// Throws an Error, which names `path`, unless `report` is a report.json of a format that this version knows.
RunSummary summaryOf(const nlohmann::ordered_json& report, const QString& name, const QString& path);

} // namespace nsx
