#pragma once

#include "core/report/document.h"
#include "core/tables/charts/layer_strips.h"
#include "core/tables/charts/roofline.h"

namespace nsx {

// Each is empty where there is nothing to draw.

Document::Picture layerPicture(const LayerStrips& layers);
Document::Picture rooflinePicture(const Roofline& roofline);

} // namespace nsx
