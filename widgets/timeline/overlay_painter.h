#pragma once

#include "widgets/timeline/scene.h"

class QPainter;

namespace nsx {

/// Draws what changes with the pointer, over the cached lanes: hover, selection, arrows, spans, marks and the flash.
void paintOverlay(const Scene& scene, QPainter& painter);

} // namespace nsx
