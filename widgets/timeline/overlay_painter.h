#pragma once

#include "widgets/timeline/scene.h"

class QPainter;

namespace nsx {

/// Draws what changes with the pointer, over the cached lanes: hover, selection, arrows, the dragged span and marks.
void paintOverlay(const Scene& scene, QPainter& painter);

} // namespace nsx
