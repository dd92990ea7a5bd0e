#pragma once

#include "widgets/timeline/scene.h"

class QImage;
class QPainter;

namespace nsx {

/// Draws the events of every visible track. `painter` is active on `image`, whose pixels dense rows are written into
/// directly: a call to QPainter for each column would cost three times as much.
void paintTracks(const Scene& scene, QImage& image, QPainter& painter);

} // namespace nsx
