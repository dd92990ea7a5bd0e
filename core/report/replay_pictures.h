#pragma once

#include "core/analysis/replay/scaling.h"
#include "core/report/document.h"

namespace nsx {

/// The predicted step under the recorded one, on one scale. The prediction must have its pictures.
Document::Picture scenarioPicture(const Prediction& prediction);
Document::Picture scalingPicture(const Scaling& scaling);

} // namespace nsx
