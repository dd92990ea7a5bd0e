#pragma once

#include "core/findings/explanation.h"
#include "core/report/document.h"
#include "core/tables/charts/budget_bar.h"
#include "core/tables/charts/waterfall.h"

// The charts of the pages, as inline SVG. Each is empty where there is nothing to draw.

namespace nsx {

Document::Picture budgetPicture(const Analysis& analysis);
/// On one scale.
Document::Picture budgetsPicture(const std::vector<BudgetBar>& bars, const QString& stepNoun);
Document::Picture stepsPicture(const Analysis& analysis);
/// The finding's typical span: for each rank, where its GPU's time went, over the ranges that its host was in.
Document::Picture findingPicture(const Analysis& analysis, const Finding& finding);
Document::Picture smiPicture(const std::vector<SmiGpu>& gpus, SmiGpu::Sensor sensor);
Document::Picture waterfallPicture(const Waterfall& waterfall);

} // namespace nsx
