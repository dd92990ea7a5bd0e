#pragma once

#include "core/analysis/replay/edits/edit.h"
#include "core/analysis/replay/step_picture.h"
#include "core/base/message.h"

namespace nsx {

struct Analysis;

/// The mean step of one class after some edits.
struct Prediction {
    Edits edits;
    StepClass kind = StepClass::Common;
    double before = 0;
    std::optional<double> step; ///< Nothing where there is a refusal.
    Message refusal;

    /// The largest part of the critical path afterwards, and for the host's work the range that it is in.
    Part limit = Part::Unknown;
    QString limitingRange;
    QStringList assumptions;

    /// One step as it ran and as it would, where that was asked for.
    StepPicture recorded;
    StepPicture predicted;

    std::optional<double> changePercent() const;
    /// Inside a sentence: "attention kernels", "launching".
    Message limitNoun() const;
    /// A sentence on the step before and after, or why there is none.
    Message summary() const;
};

enum class Pictures { Without, With };

/// `kind` is by default the main class. An edit that names an unknown range gives a refusal. It costs a few passes
/// over the replay's sample.
Prediction predict(const Analysis& analysis, const Edits& edits, std::optional<StepClass> kind = {},
                   Pictures pictures = Pictures::Without);

/// Each of the user's scenarios, for the main class. Their texts must parse.
std::vector<Prediction> predictScenarios(const Analysis& analysis, const QStringList& scenarios,
                                         Pictures pictures = Pictures::Without);

} // namespace nsx
